import { finalOf, say, type Draft, type Phrase, type RunLog } from '@/lib/core';
import { judgeAgainst } from '@/lib/tasks/free-steps';
import { UNKNOWN } from '../unknown';
import { eachRun } from './each-run';
import type { Importer } from './importer';
import { ImportedLog } from './imported-log';

interface Turn {
  label: string;
  text: string;
}

const LABEL =
  /^\s{0,8}(question|thought|action input|action|observation|reflections?|final answer|correct answer)(?:\s?\d{1,6})?\s?[:：]/i;
const TERMINAL_COLOUR = /\p{Cc}\[[\d;]{0,20}m/gu;
const RECOGNISED_WITHIN = 1_000_000;
const BANNER = /^(-{5}|={5}|#{5}|> (Entering|Finished) )/;
/** Reflexion's logs run the question on into the heading of their reflections. */
const AFTER_QUESTION = /You have attempted to answer/;

/** Transcripts of ReAct (Yao et al., 2022), as its code, Reflexion's and LangChain print them. */
export const reactTranscript: Importer = {
  id: 'react-transcript',
  expects: say(
    'a ReAct transcript, with lines that start Thought:, Action: and Observation:',
    'ReAct 记录，各行以 Thought:、Action:、Observation: 开头',
  ),
  listsRuns: true,
  recognises({ data, text }) {
    if (data !== undefined) return false;
    const turns = episodesIn(text.slice(0, RECOGNISED_WITHIN)).flat();
    const labels = new Set(turns.map(({ label }) => label));
    return labels.has('action') && (labels.has('thought') || labels.has('observation'));
  },

  read(file) {
    const episodes = episodesIn(file.text).map((turns, i) => ({ label: String(i + 1), turns }));
    const { turns, label } = episodes[episodes.length - 1];
    const isClosed = (it: Turn): boolean => it.label === 'correct answer' || !!answerIn(it);
    if (!turns.some(isClosed)) file.warn(maybeCutOff(label));
    return eachRun(file, episodes, (episode) => record(episode.label, episode.turns));
  },
};

function episodesIn(text: string): Turn[][] {
  const episodes: Turn[][] = [];
  let turn: Turn | undefined;
  for (const line of text.replace(TERMINAL_COLOUR, '').split('\n')) {
    const found = LABEL.exec(line);
    if (BANNER.test(line)) turn = undefined;
    if (!found) {
      if (turn) turn.text += `\n${line}`;
      continue;
    }
    const label = found[1].toLowerCase().replace(/s$/, '');
    if (label === 'action input' && turn) {
      turn.text += `\n${line}`;
      continue;
    }
    turn = { label, text: line.slice(found[0].length) };
    if (label === 'question' || episodes.length === 0) episodes.push([]);
    episodes[episodes.length - 1].push(turn);
  }
  return episodes.map((turns) => turns.map(({ label, text }) => ({ label, text: text.trim() })));
}

function answerIn({ label, text }: Turn): string | undefined {
  if (label === 'final answer') return text;
  return label === 'action' ? /^finish\[(.*)\]/i.exec(text)?.[1] : undefined;
}

const PHASES = {
  thought: say('The model thinks.', '模型思考。'),
  action: say('The model calls a tool.', '模型调用工具。'),
  observation: say('The environment answers.', '环境返回结果。'),
  answer: say('The model gives its answer.', '模型给出答案。'),
  critique: say(
    'The model is shown its criticism of earlier attempts, which the transcript leaves out.',
    '模型看到了自己对此前尝试的反思；那些尝试不在记录中。',
  ),
};

function record(label: string, turns: Turn[]): RunLog {
  const textOf = (name: string): string | undefined => turns.find((it) => it.label === name)?.text;
  const question = textOf('question')?.split(AFTER_QUESTION)[0].trim();
  const expected = textOf('correct answer')?.split('\n')[0];
  const log = new ImportedLog({
    spec: { task: question ? 'question' : UNKNOWN, strategy: 'react' },
    root: {
      text: question ?? 'ReAct',
      facts: expected
        ? [{ label: say('Expected answer', '预期答案'), value: expected }]
        : undefined,
    },
    source: { format: reactTranscript.id, label },
  });

  let here = 0;
  for (const turn of turns) {
    if (turn.label === 'question' || turn.label === 'correct answer') continue;
    const draft = draftOf(turn, expected);
    log.step(draft.kind === 'observation' ? 'act' : 'turn', PHASES[draft.kind], here);
    [here] = log.expand(here, [draft]);
  }

  const last = log.tree.thoughts.findLast(({ final }) => final);
  if (!last?.final) log.end({ outcome: 'exhausted', why: NO_ANSWER }, 'stop');
  else if (last.final.right === false) log.end({ outcome: 'exhausted', node: last.id, why: WRONG });
  else {
    const { answer, right, how } = last.final;
    const outcome = right ? 'solved' : 'answered';
    log.end({ outcome, node: last.id, answer, why: right ? RIGHT : (how ?? UNCHECKED) });
  }
  return log.finish();
}

function draftOf(turn: Turn, expected?: string): Draft & { kind: keyof typeof PHASES } {
  const { label, text } = turn;
  const answer = answerIn(turn);
  if (answer !== undefined) {
    const finding = judgeAgainst(expected || undefined)(answer, { labelled: true });
    return { kind: 'answer', text, final: finalOf({ answer, ...finding }) };
  }
  const isTurn = label === 'thought' || label === 'action' || label === 'observation';
  return { kind: isTurn ? label : 'critique', text };
}

const NO_ANSWER = say('The transcript ends without an answer.', '记录结束时还没有答案。');
const RIGHT = say('The answer agrees with the expected one.', '答案与预期答案一致。');
const WRONG = say('The answer differs from the expected one.', '答案与预期答案不符。');
const UNCHECKED = say(
  'The transcript gives no expected answer to check this against.',
  '记录中没有可供核对的预期答案。',
);

function maybeCutOff(label: string): Phrase {
  return say(
    `The last transcript, number ${label}, stops before any answer. The file may be cut off.`,
    `最后一段记录（第 ${label} 段）在给出答案之前就结束了，文件可能不完整。`,
  );
}
