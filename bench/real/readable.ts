import { judged, type Case, type Trial } from './probe';
import { inTurns, share, type Table } from './table';

const PROPOSERS = ['propose', 'sample'];
const EVALUATORS = ['value', 'score', 'rubric', 'vote', 'pairwise', 'confidence'];
const COMPARING = ['vote', 'pairwise'];

/** The share of replies that could be read, one reply for each case and each method. */
export function readable(cases: Case[], now: Trial, before?: Trial): Table {
  const trials = before ? [before, now] : [now];
  async function* rows(): AsyncIterable<string[]> {
    for (const kind of PROPOSERS) {
      const results = [];
      for (const trial of trials)
        results.push(await inTurns(cases, (it) => propose(trial, it, kind)));
      yield [
        `\`${kind}\`: a step could be read`,
        ...results.map((all) => share(all.map((it) => it.read))),
      ];
      const puzzles = results.map((all) => all.filter((it) => it.task !== 'question'));
      yield [
        `\`${kind}\`: a puzzle's step was legal`,
        ...puzzles.map((all) => share(all.map((it) => it.legal))),
      ];
    }
    for (const kind of EVALUATORS) {
      const cells = [];
      for (const trial of trials) {
        const lacks = trial === before && kind === 'confidence';
        cells.push(lacks ? '' : share(await inTurns(cases, (it) => judge(trial, it, kind))));
      }
      yield [`\`${kind}\``, ...cells];
    }
  }
  return {
    heading: ['Replies that could be read', ...(before ? ['Before'] : []), 'Now'],
    rows: rows(),
  };
}

async function propose(trial: Trial, { task, input }: Case, kind: string) {
  const proposer = kind === 'sample' ? { kind, samples: 1 } : { kind };
  const { tree } = await trial({
    task,
    input,
    strategy: 'probe',
    proposer,
    evaluator: { kind: 'none' },
  });
  const steps = tree.thoughts.slice(1);
  return { task, read: steps.length > 0, legal: steps.some((it) => it.ruling !== 'illegal') };
}

async function judge(trial: Trial, given: Case, kind: string): Promise<boolean> {
  const lines = COMPARING.includes(kind) ? given.lines : given.lines.slice(0, 1);
  const [{ judgement }] = await judged(trial, { ...given, lines }, { kind, samples: 1 });
  return typeof judgement?.score === 'number';
}
