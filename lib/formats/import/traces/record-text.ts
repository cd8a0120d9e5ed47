import {
  InputError,
  LIMITS,
  say,
  type Birth,
  type Draft,
  type Phrase,
  type Thought,
} from '@/lib/core';
import { abandonedIn, draftsOf } from '@/lib/thinking';
import type { ImportedLog } from '../imported-log';
import type { CheckedProblem } from '../solutions/check-answers';
import type { ImportedSample } from '../solutions/solved-problem';
import { figuresNote, placeFigures, type SentenceRate } from './figures';
import type { Reply } from './reply';
import { breaksOff } from '@/lib/thinking/forms';

const LONGEST = 5_000_000;
const TOO_LONG = say(
  `the thinking is longer than ${LONGEST} characters or ${LIMITS.depth} sentences.`,
  `思考超过了 ${LONGEST} 个字符或 ${LIMITS.depth} 句。`,
);

/** `thinkingIn` is asked only about a text that is too long as a whole. */
export function checkLength(text: string, thinkingIn = (whole: string) => whole): void {
  if (text.length > LONGEST && thinkingIn(text).length > LONGEST) {
    throw new InputError(TOO_LONG, 'too_large');
  }
}
const FROM_THINKING = say(
  'There is no response, so the answer is the one that the thinking ends on.',
  '没有回复，因此以思考末尾的答案为准。',
);

/** Adds one reply, with an event for each sentence so that the timeline plays through its text. */
export function recordText(
  log: ImportedLog,
  sample: ImportedSample,
  checker: CheckedProblem,
  solution: Birth['solution'],
): { end: Thought; notes: Phrase[] } {
  const reply = sample.reply!;
  const { response, shown, tokens, usage, lead } = reply;
  const { births, marks } = sentencesOf(log, sample, checker);
  const notes = reply.figures ? [layFigures(births, reply.thinking, reply.figures)] : [];
  const left = new Map(
    abandonedIn([...log.tree.thoughts, ...births]).map((it) => [it.by, it.node]),
  );

  const hasBroken = response === '' && shown !== 'none' && breaksOff(reply.thinking);
  const cutOff = reply.cutOff ?? (hasBroken || undefined);
  const settled = response === '' && !cutOff ? closingAnswer(births) : undefined;
  if (settled !== undefined && shown !== 'none') notes.push(FROM_THINKING);
  const given = shown === 'none' && births.length > 0 ? reply.thinking : response;
  const stated = sample.answer ?? (given || (settled === undefined ? '' : `Answer: ${settled}`));
  const before = { label: say('Before the thinking', '思考之前的文本'), value: lead ?? '' };
  const facts = [...(sample.facts ?? []), ...(lead ? [before] : [])];
  const ending: Partial<Draft> = {
    // A sentence that the text merely stops at is no wrong answer.
    ...((stated !== '' || births.length === 0) && checker.check(stated, sample.correct, cutOff)),
    thinking: { shown: shown ?? (births.length > 0 ? undefined : 'none'), cutOff, tokens },
    ...{ solution, usage, facts: facts.length > 0 ? facts : undefined },
  };

  const add = (draft: Omit<Birth, 'id'>): void => {
    const node = left.get(log.nextId);
    const thoughts = [{ ...draft, id: log.nextId }];
    const group = marks.find(({ nodes }) => node !== undefined && nodes.includes(node));
    const marked = group && { marks: [{ ...group, nodes: [node!] }] };
    log.add({ type: 'expand', node: draft.parents[0], thoughts, ...marked });
  };
  const drafts = [...births, ...responseOf(sample, births, log.nextId)];
  drafts.forEach((draft, i) => add(i < drafts.length - 1 ? draft : { ...draft, ...ending }));
  return { end: log.tree.thoughts[log.nextId - 1], notes };
}

function sentencesOf(
  log: ImportedLog,
  sample: ImportedSample,
  checker: CheckedProblem,
): ReturnType<typeof draftsOf> {
  const { thinking, response, shown } = sample.reply as Reply;
  checkLength(thinking);
  const judge = checker.judge(sample.answer ?? response, sample.correct);
  const read = draftsOf(log.tree, thinking, { judge, response });
  if (read.births.length > LIMITS.depth) throw new InputError(TOO_LONG, 'too_large');
  if (shown !== 'none') return read;
  const births = read.births.map(({ sentence, ...birth }) => ({
    ...birth,
    parents: [sentence!.follows],
    sentence: { ...sentence!, opens: sentence!.opens && ('step' as const) },
  }));
  return { ...read, births, marks: [] };
}

/** A response with no thinking above it is a chain of its paragraphs. */
function responseOf(
  { steps, reply }: ImportedSample,
  births: Birth[],
  first: number,
): Omit<Birth, 'id'>[] {
  const { response } = reply as Reply;
  if (births.length > 0) {
    return response === ''
      ? []
      : [{ kind: 'answer', text: response, parents: [births.at(-1)!.id] }];
  }
  return steps.map(({ text }, i) => ({
    kind: i === steps.length - 1 && text !== '' ? 'answer' : 'step',
    text,
    parents: [i === 0 ? 0 : first + i - 1],
  }));
}

/** The candidate that the thinking ends on. One that it goes on to doubt is not its answer. */
function closingAnswer(births: Birth[]): string | undefined {
  const last = births.at(-1);
  const result = last?.sentence?.move === 'work' && /= ?\$?(-?[\d.,/]*\d)\W{0,3}$/.exec(last.text);
  if (result && !births.some(({ sentence }) => sentence?.candidate)) return result[1];
  for (const { sentence } of births.slice(-3).reverse()) {
    if (sentence?.candidate) return sentence.candidate.answer;
    if (sentence?.move === 'explore' || sentence?.opens === 'check') return undefined;
  }
  return undefined;
}

function layFigures(births: Birth[], thinking: string, figures: SentenceRate[]): Phrase {
  const placed = placeFigures(thinking, figures);
  let [end, used] = [0, Number(placed.has(0))];
  for (const birth of births) {
    end += (birth.sentence?.before?.length ?? 0) + birth.text.length;
    const figure = placed.get(end);
    if (figure) birth.recorded = { successRate: figure.rate, rollouts: figure.rollouts };
    used += Number(figure !== undefined);
  }
  return figuresNote(figures, used);
}
