import {
  counted,
  idsOf,
  say,
  type Draft,
  type Judgement,
  type Phrase,
  type RunLog,
  type Thought,
} from '@/lib/core';
import { UNKNOWN } from '@/lib/formats/unknown';
import { ImportedLog } from '../imported-log';
import { describeCut } from './cut';
import { withReward } from './disputes';
import type { Evaluation } from './evaluation';
import { rootOf } from './game24-lines';
import type { LoggedCandidate, LoggedLevel } from './levels';
import type { LoggedPuzzle } from './puzzles';
import { rewardsOf, type LoggedRun } from './runs';

export interface Search {
  run: LoggedRun;
  input: string;
  /** Set when the input is a Game of 24, whose rules then read every line. */
  puzzle?: LoggedPuzzle;
  root: LoggedCandidate;
  levels: LoggedLevel[];
  width: number;
}

interface Settings {
  format: string;
  model: string;
  width: number;
  evaluation: Evaluation;
}

const REPEAT = say(
  'The same path was proposed before. The reference code scores a repeat 0, without asking.',
  '同一条路径此前已经提出过。参考代码不再询问，直接给重复项记 0 分。',
);

/** Writes a breadth-first search as the events that `beam` would have written. */
export function recordSearch(search: Search, settings: Settings): RunLog {
  const log = open(search, settings);
  const ids = new Map([[search.root, 0]]);
  const thoughtOf = (candidate: LoggedCandidate): Thought =>
    log.tree.thoughts[ids.get(candidate) ?? 0];
  const rewards = rewardsByPath(search.run);

  search.levels.forEach(({ beam, candidates }, depth) => {
    const isLast = depth === search.levels.length - 1;
    const families = new Map(
      beam.map((parent): [LoggedCandidate, LoggedCandidate[]] => [parent, []]),
    );
    for (const candidate of candidates) families.get(candidate.parent ?? beam[0])?.push(candidate);

    log.step('expand', proposing(beam.length, candidates.length), beam[0] && thoughtOf(beam[0]).id);
    for (const [parent, children] of families) {
      children.forEach((child, index) => ids.set(child, log.nextId + index));
      const drafts = children.map((child) => {
        const draft = draftOf(search, child, thoughtOf(parent), isLast);
        const rewarded = isLast && child.kept ? withReward(draft, rewards.get(child.path)) : draft;
        return child.repeats ? asRepeat(rewarded, ids.get(child.repeats) ?? null) : rewarded;
      });
      log.expand(thoughtOf(parent).id, drafts);
    }
    if (candidates.length === 0) return;

    const scored = candidates.filter(({ raw }) => raw !== undefined).length;
    if (scored > 0) log.step('score', scoring(scored, depth + 1));
    for (const children of families.values()) {
      const scores = children.flatMap((child) => {
        const judgement = judgementOf(child, thoughtOf(child), settings.evaluation);
        return judgement ? [{ node: thoughtOf(child).id, judgement }] : [];
      });
      if (scores.length > 0) log.add({ type: 'score', scores });
    }

    const kept = candidates.filter((it) => it.kept).map(thoughtOf);
    const { why, marks } = describeCut(kept, candidates.filter((it) => !it.kept).map(thoughtOf));
    // A log may change its width from level to level, so what it kept says more than its settings.
    const width =
      kept.length < candidates.length ? kept.length : Math.max(settings.width, kept.length);
    const entrants = idsOf(candidates.map(thoughtOf));
    log.cut({
      id: `depth ${depth + 1}`,
      level: true,
      rule: { width },
      entrants,
      kept: idsOf(kept),
    });
    log.step('cut', why, kept[0]?.id);
    log.add({ type: 'prune', marks });
  });

  const last = search.levels.at(-1)?.candidates.filter(({ kept }) => kept) ?? [];
  conclude(log, last.map(thoughtOf), search.puzzle !== undefined);
  return log.finish();
}

function open({ run, input, puzzle, levels }: Search, settings: Settings): ImportedLog {
  const { format, model, width, evaluation } = settings;
  const problem = puzzle?.problem;
  const byVote = evaluation.spec.kind === 'vote';
  return new ImportedLog({
    spec: {
      task: problem ? 'game24' : byVote && input ? 'writing' : UNKNOWN,
      input,
      strategy: 'beam',
      // The reference code checks nothing as it goes, and a fork should go on in the same way.
      options: { width, checks: false, ...(!problem && { maxDepth: levels.length || 1 }) },
      model,
      proposer: { kind: byVote ? 'sample' : 'propose' },
      evaluator: evaluation.spec,
    },
    root: problem ? rootOf(problem) : { text: input },
    source: { format, ...run.source, notes: evaluation.note && [evaluation.note] },
  });
}

function rewardsByPath({ fields }: LoggedRun): Map<unknown, number | undefined> {
  const paths: unknown[] = Array.isArray(fields.ys) ? fields.ys : [];
  return new Map(rewardsOf(fields).map((reward, index) => [paths[index], reward]));
}

function draftOf(
  { puzzle }: Search,
  { text }: LoggedCandidate,
  parent: Thought,
  isLast: boolean,
): Draft {
  if (puzzle) return puzzle.read(parent.state, text, isLast);
  if (!isLast) return { kind: 'step', text };
  return { kind: 'answer', text, final: { answer: text.trim(), right: null } };
}

function asRepeat(draft: Draft, repeatOf: number | null): Draft {
  const meta = { ...draft.meta, repeatOf };
  if (draft.ruling === 'illegal') return { ...draft, meta };
  return { ...draft, ruling: 'duplicate', remark: REPEAT, meta };
}

/** A repeat, and a fourth line that is no answer, get their 0 without any verdict being read. */
function judgementOf(
  { raw, repeats }: LoggedCandidate,
  { depth, kind }: Thought,
  evaluation: Evaluation,
): Judgement | undefined {
  if (raw === undefined) return undefined;
  const byRule = raw === 0 && (repeats !== undefined || (depth >= 4 && kind !== 'answer'));
  return evaluation.judge(raw, !byRule);
}

function conclude(log: ImportedLog, kept: Thought[], checked: boolean): void {
  const scoreOf = ({ judgement }: Thought): number => judgement?.score ?? -1;
  const ranked = kept.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const best = ranked.find(({ final }) => final && final.right !== false);
  if (!best) {
    const answers = kept.filter(({ final }) => final).length;
    return log.end(
      { outcome: 'exhausted', why: answers > 0 ? allWrong(answers) : NO_ANSWER },
      'fail',
    );
  }
  const found = { node: best.id, answer: best.final?.answer };
  log.end(
    checked
      ? { outcome: 'solved', ...found, why: SOLVED }
      : { outcome: 'answered', ...found, why: ANSWERED },
  );
}

const SOLVED = say(
  'The log kept this answer, and it passes an exact check.',
  '日志保留了这个答案，它通过了精确核对。',
);
const ANSWERED = say(
  'This is the best answer that the log kept. Nothing here can check it.',
  '这是日志保留的最佳答案，此处无法核对。',
);
const NO_ANSWER = say(
  'The logged search ended without keeping any answer.',
  '日志中的搜索结束时，没有保留任何答案。',
);

function allWrong(answers: number): Phrase {
  return say(
    `The logged search kept ${counted(answers, 'answer')}, and none passes an exact check.`,
    `日志中的搜索保留了 ${answers} 个答案，但都没有通过精确核对。`,
  );
}

function proposing(parents: number, children: number): Phrase {
  return say(
    `The model proposed ${counted(children, 'candidate')} from ${counted(parents, 'thought')}.`,
    `模型从 ${parents} 个想法出发，提出了 ${children} 个候选。`,
  );
}

function scoring(count: number, depth: number): Phrase {
  return say(
    `The evaluator scored ${counted(count, 'candidate')} at depth ${depth}.`,
    `评估器为第 ${depth} 层的 ${count} 个候选评了分。`,
  );
}
