import {
  inLanguage,
  say,
  type Answer,
  type Context,
  type Draft,
  type Json,
  type Proposal,
} from '@/lib/core';
import {
  answerGrammar,
  BREAK,
  CLAUSE,
  finalAnswer,
  numberFrom,
  oneOf,
  readScore,
  rehearseOpinion,
  rehearseSteps,
  replyLines,
  type Excerpt,
} from '@/lib/reasoning';
import { labelled, splitAnswer } from '../lines/answers';
import { answerFrom, believedStep, readChain, unruled } from '../lines/chain';
import { avoiding, stateAfter } from '../lines/practice';
import type { PromptStyle } from './sampler';

interface Candidate extends Excerpt {
  letter: string;
  rating: number | null;
}

interface Round {
  candidates: Candidate[];
  choice?: string;
}

export const STEP_LETTERS = 'ABCDEFGH';
const MOST_ROUNDS = 20;
const HEADING = /^(?:round ?\d|第.{1,4}轮)/i;
const CANDIDATE = /^(?:[Oo]ption |选项 ?)?[(（]?([A-H])[.):：、）] ?(.+)/;
const CHOICE =
  /^(?:I )?(?:[Cc]ho(?:ose|ice|sen)|[Pp]ick|[Bb]est|我?选择?)[:：]? ?(?:[Oo]ption |选项 ?)?[(（]?([A-H])\b/;
const RATING =
  /[|｜][^|｜]*$|[(（—–-]? ?(?:(?:score|rating|评分)[:：]? ?\d[\d.]{0,3}(?: ?\/ ?10)?|(?<=[(（—–] ?)\d[\d.]{0,3} ?\/ ?10)[)）]?$/i;

/** One reply that branches, judges and chooses, round by round. */
export const IN_ROUNDS: PromptStyle = {
  id: 'tot-prompt',
  template: say(
    `{{problem}}

{{notes}}Solve it in rounds. In each round, list {{breadth}} different next steps, rate how promising each is out of 10, and choose one. The next round goes on from the chosen step.
How to write a step: {{stepFormat}}

Lay each round out like this:
Round 1
A. <step> | <rating>/10
B. <step> | <rating>/10
Choose: <letter>

After the last round, write "Answer: " and then the answer, in this form: {{answerFormat}}`,
    `{{problem}}

{{notes}}请分轮求解。每一轮列出 {{breadth}} 个不同的下一步，按满分 10 分评估各自的希望，再选出一个。下一轮从选中的那一步继续。
步骤的写法：{{stepFormat}}

每一轮的格式：
第 1 轮
A. <步骤> | <评分>/10
B. <步骤> | <评分>/10
选择：<字母>

最后一轮之后写“答案：”，后面写出答案，格式：{{answerFormat}}`,
  ),
  variables: ({ spec }) => ({ breadth: String(spec.options.breadth) }),
  grammar: roundsGrammar,
  read: readOutline,

  rehearse(given, { problem, spec }, from, rejected) {
    const stage = avoiding(given, problem, rejected);
    const lines: string[] = [];
    const visited: string[] = [];
    let state = from;
    while (visited.length < problem.maxDepth && problem.standing(state).is === 'open') {
      visited.push(problem.key(state));
      const offered = rehearseSteps(stage, problem, state, visited).map((step) => {
        const next = stateAfter(problem, state, [step]);
        const [now, then] = [state, next].map((it) => stage.oracle.stepsLeft?.(it) ?? NaN);
        const detour = Number.isFinite(then) && then >= now;
        return { step, next, worth: rehearseOpinion(stage, next).worth * (detour ? 0.6 : 1) };
      });
      if (offered.length === 0) break;
      const best = offered.reduce((a, b) => (b.worth > a.worth ? b : a));
      const rivals = offered.filter((it) => it !== best).slice(0, Number(spec.options.breadth) - 1);
      const listed = offered.filter((it) => it === best || rivals.includes(it));
      state = best.next;
      if (finalAnswer(best.step)) break;
      const [round, letter] = [visited.length, STEP_LETTERS[listed.indexOf(best)]];
      lines.push(
        inLanguage(say(`Round ${round}`, `第 ${round} 轮`), spec.language),
        ...listed.map(
          (it, i) => `${STEP_LETTERS[i]}. ${it.step} | ${Math.round(it.worth * 10)}/10`,
        ),
        inLanguage(say(`Choose: ${letter}`, `选择：${letter}`), spec.language),
      );
    }
    const answer = stage.knowledge.answer(state, stage.random);
    return [...lines, labelled(answer, spec.language)].join('\n');
  },
};

function roundsGrammar(context: Context): string | undefined {
  const { spec, options } = context;
  const answer = answerGrammar(context);
  const letters = [...STEP_LETTERS.slice(0, Number(spec.options.breadth))];
  const listed = letters.map(
    (it) => String.raw`"${it}. " [^<|\n] ${CLAUSE} "| " ${numberFrom(0, 10)} "/10\n"`,
  );
  const [heading, choose] =
    spec.language === 'zh'
      ? ['"第 " [0-9]{1,2} " 轮"', '"选择："']
      : ['"Round " [0-9]{1,2}', '"Choose: "'];
  const round = `${heading} ${BREAK} ${listed.join(' ')} ${choose} ${oneOf(letters)} ${BREAK}{1,2}`;
  return answer && `(${round}){1,${Math.min(options.maxDepth, MOST_ROUNDS)}} ${answer}`;
}

const NO_ROUNDS = say(
  'The reply has no rounds that can be read, so it is drawn as a chain.',
  '回复中读不出分轮的结构，所以画成一条链。',
);

async function readOutline(context: Context, from: Json, reply: Answer): Promise<Proposal> {
  const { problem, options } = context;
  const { rounds, ignored, end } = roundsIn(reply.text);
  if (rounds.length === 0) return { ...(await readChain(context, from, reply)), why: NO_ROUNDS };

  const drafts: Draft[] = [];
  let after: number[] | undefined;
  let state = from;
  let checking = options.checks;
  for (const round of rounds) {
    const chosen = drafts.length + chosenIn(round);
    for (const { text, span, rating } of round.candidates) {
      const step = believedStep(problem, state, text);
      const meta = { rating, passedOver: drafts.length !== chosen };
      const origin = { ...reply.origin, span };
      drafts.push({ ...(checking ? step : unruled(step)), after, origin, meta });
    }
    after = [chosen];
    state = drafts[chosen].state ?? state;
    checking &&= drafts[chosen].ruling === undefined;
  }

  // A candidate may itself say "Answer:", so only what follows the rounds is searched.
  const { answer } = splitAnswer(' '.repeat(end) + reply.text.slice(end), problem);
  const standing = problem.standing(state);
  const arrived = { text: standing.is === 'final' ? standing.answer : '' };
  drafts.push({ ...(await answerFrom(context, reply, answer ?? arrived)), after });
  return { drafts, ignored };
}

/** `ignored` holds the other lines among the rounds, which stop at `end`. */
function roundsIn(raw: string): { rounds: Round[]; ignored: string[]; end: number } {
  const rounds: Round[] = [];
  const others: Excerpt[] = [];
  let end = 0;
  for (const { text, span } of replyLines(raw)) {
    const round = rounds.at(-1);
    const choice = CHOICE.exec(text)?.[1];
    const [, letter, rest] = CANDIDATE.exec(text) ?? [];
    if (round && choice) {
      round.choice = choice;
    } else if (letter) {
      const candidate = { letter, span, ...rated(rest) };
      const fits = round && !round.choice && round.candidates.every((it) => it.letter !== letter);
      if (fits) round.candidates.push(candidate);
      else rounds.push({ candidates: [candidate] });
    } else {
      if (!HEADING.test(text)) others.push({ text, span });
      continue;
    }
    end = span[1];
  }
  const ignored = others.filter(({ span }) => span[0] < end).map(({ text }) => text);
  return { rounds, ignored, end };
}

function rated(line: string): { text: string; rating: number | null } {
  const match = RATING.exec(line);
  const rating = match ? readScore(match[0].replace(/^[|｜(（—–-]/, ''), 10).value : null;
  return { text: rating === null ? line : line.slice(0, match?.index).trim(), rating };
}

/** The one that the reply names, or else its best rated. */
function chosenIn({ candidates, choice }: Round): number {
  const named = candidates.findIndex(({ letter }) => letter === choice);
  const ratings = candidates.map(({ rating }) => rating ?? -1);
  return named >= 0 ? named : ratings.indexOf(Math.max(...ratings));
}
