import { clip, counted, formatScore, isSmallModel, SMALL_MODEL_NOTE, type Tree } from '@/lib/core';
import { formatAuc } from '@/lib/diagnosis';
import {
  describeImprovePlan,
  type ImproveEstimate,
  type Improvement,
} from '@/lib/diagnosis/improve/improvement';
import { describeUsage } from './describe';
import { table } from './table';

export function describeImproveEstimate(estimate: ImproveEstimate): string {
  const { calls, cost } = estimate;
  const money = cost === null ? 'cost unknown' : `cost about ${Number(cost.toPrecision(2))}`;
  const price =
    calls === 0 ? 'It makes no call.' : `Up to about ${counted(calls, 'call')}, ${money}.`;
  return `${describeImprovePlan(estimate).en} ${price}`;
}

export function describeImprovement(improvement: Improvement, { thoughts }: Tree): string {
  const { run, candidates, summary, test, caution, original, usage, cost } = improvement;
  const rows = candidates.map(({ node, status, score }) => {
    const { parents, picture, kind, text, remark } = thoughts[node];
    const parts = kind === 'revision' && picture?.kind === 'diff' ? picture.parts : [];
    const changes = parts.flatMap(({ change, text }) =>
      change && text.trim() ? `${change === 'added' ? '+' : '-'} ${text.trim()}` : [],
    );
    const what = node === 0 ? 'the original' : (remark?.en ?? (changes.join(' ') || text));
    const figure = status === 'open' ? formatScore(score) : status;
    return [`#${node}`, node === 0 ? '' : `#${parents[0]}`, figure, clip(what, 72)];
  });
  const graded = thoughts[0].judgement !== null;
  const areas = test && [test.before, test.after].map(({ auc }) => formatAuc(auc));
  return [
    graded && `${table([['Judge', 'From', 'Training', 'Change'], ...rows], true)}\n`,
    test && `#${test.node} was tested against the original.`,
    summary?.en,
    areas && `AUC on those problems: ${areas[0]} before, ${areas[1]} after.`,
    caution?.en,
    isSmallModel(original.model ?? '') && SMALL_MODEL_NOTE.en,
    `\nRun ${run}: ${describeUsage(usage, cost)}`,
  ]
    .filter(Boolean)
    .join('\n');
}
