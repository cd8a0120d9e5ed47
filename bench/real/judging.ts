import { auc, aucInterval } from '@/lib/diagnosis/statistics';
import { count } from '../figures';
import { handPairs, solutionPairs, type WordProblem } from './cases';
import { judged, type Trial } from './probe';
import { inTurns, share, type Table } from './table';

/** How well each evaluator, at its defaults, tells a good line from a bad one of the same problem. */
export function judging(problems: WordProblem[], size: number, trial: Trial): Table {
  const sets = { 'Game of 24': handPairs(size), GSM8K: solutionPairs(problems, size) };
  async function* rows(): AsyncIterable<string[]> {
    for (const [name, cases] of Object.entries(sets)) {
      for (const kind of ['value', 'confidence']) {
        let written = 0;
        const counting: Trial = async (spec) => {
          const result = await trial(spec);
          written += result.run.usage.outputTokens;
          return result;
        };
        const pairs = await inTurns(cases, async (it) =>
          (await judged(counting, it, { kind })).flatMap(({ judgement }) => judgement?.score ?? []),
        );
        const scored = pairs.filter(({ length }) => length === 2);
        const area = auc(
          scored.map(([good]) => good),
          scored.map(([, bad]) => bad),
        );
        yield [
          `${name}, \`${kind}\``,
          area === null ? 'none' : withInterval(area, scored.length),
          share(scored.map(([good, bad]) => good === bad)),
          count(written / cases.length / 2),
        ];
      }
    }
  }
  return { heading: ['Judge', 'AUC', 'Pairs tied', 'Tokens out, each thought'], rows: rows() };
}

function withInterval(area: number, pairs: number): string {
  const [low, high] = aucInterval(area, pairs, pairs);
  return `${area.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
}
