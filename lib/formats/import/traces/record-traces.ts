import { counted, say, type Birth, type Phrase, type RunLog } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import { UNKNOWN } from '@/lib/formats/unknown';
import { summaryOf } from '@/lib/thinking';
import { ImportedLog } from '../imported-log';
import { checkerFor } from '../solutions/check-answers';
import { endingOf } from '../solutions/choose';
import { rootFacts, type FileOrigin } from '../solutions/record';
import type { SolvedProblem } from '../solutions/solved-problem';
import { placeFigures } from './figures';
import { recordText } from './record-text';

export const TRACE_FORMAT = 'thinking';

const NO_PROBLEM = say('The problem itself was not given.', '没有给出题目本身。');

export function isTrace({ events: [first] }: RunLog): boolean {
  return first.type === 'config' && first.source?.format === TRACE_FORMAT;
}

/** A problem's replies, each as a text of its own under the root. Most problems have one. */
export function recordTraces(problem: SolvedProblem, { notes, scale }: FileOrigin): RunLog {
  const { samples, label } = problem;
  const checker = checkerFor(problem);
  const [{ thinking, figures = [], usage }] = samples.map(({ reply }) => reply!);
  const atStart = placeFigures(thinking, figures).get(0);
  const log = new ImportedLog({
    spec: {
      task: 'question',
      input: checker.input,
      strategy: 'thinking',
      model: problem.model ?? usage?.model ?? UNKNOWN,
    },
    root: {
      text: checker.statement,
      facts: rootFacts(checker, problem.facts),
      meta: problem.unstated ? { unstated: true } : undefined,
      recorded: atStart && { successRate: atStart.rate, rollouts: atStart.rollouts },
    },
    source: { format: TRACE_FORMAT, label },
  });

  log.step('think', openingOf(samples.length), 0);
  const texts = samples.map((sample, index) => {
    const scores = sample.scores?.map((raw) => (raw === null ? null : scale.judge(raw).score));
    const isSample = problem.sampled || scores !== undefined;
    const solution: Birth['solution'] = isSample ? { index, scores, id: sample.id } : undefined;
    return recordText(log, sample, checker, solution);
  });
  const ends = texts.map(({ end }) => end);
  const scores = samples.flatMap(({ scores: [raw] = [] }, i) =>
    typeof raw === 'number' ? { node: ends[i].id, judgement: scale.judge(raw) } : [],
  );
  if (scores.length > 0) log.add({ type: 'score', scores });

  const ending = endingOf(ends, checker.statement);
  const why = ends.length === 1 ? summaryOf(log.tree, ends[0].id).sentence : ending.why;
  const hasFailed =
    ending.outcome === 'stopped' && checker.expected !== undefined && !ends[0].final;
  log.end({ ...ending, why, ...(hasFailed && { outcome: 'exhausted' }) });
  const said = new Map(
    [...notes, ...(problem.unstated ? [NO_PROBLEM] : []), ...texts.flatMap((it) => it.notes)].map(
      (it) => [it.en, it],
    ),
  );
  log.tree.source!.notes = [...said.values()];
  // With no problem, the root has only the file's name, which many traces may share.
  const opening = excerpt(thinking || samples[0].steps[0].text, 60);
  return log.finish(problem.unstated ? `${label ?? checker.statement} · ${opening}` : undefined);
}

function openingOf(replies: number): Phrase {
  return say(
    `The file has ${counted(replies, 'reply', 'replies')} to this problem.`,
    `文件中有 ${replies} 条针对这道题的回复。`,
  );
}
