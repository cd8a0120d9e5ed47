import { isEdited, say, scoreOf, statusOf, type Phrase, type ThoughtStatus } from '@/lib/core';
import { KIND_NAMES, LEGEND_NAMES, STATUS_NAMES } from '@/lib/layout';
import type { Figure } from './figure';
import { foldedCounts } from './fold';

export type LegendKey =
  Exclude<ThoughtStatus, 'open'> | keyof typeof LEGEND_NAMES | 'merge' | 'highlight' | 'count';

export const KEY_NAMES: Record<LegendKey, Phrase> = {
  ...STATUS_NAMES,
  ...LEGEND_NAMES,
  merge: KIND_NAMES.merge,
  highlight: say('Highlighted', '突出显示'),
  count: say('Children not drawn', '未画出的子想法'),
};

/** How DOT and Mermaid draw each thing, since their legends are words. */
const DRAWN_AS: Record<LegendKey, Phrase> = {
  score: say('the number under the text, from 0 to 1', '文字下方的数字，从 0 到 1'),
  winning: say('bold lines', '粗线'),
  solved: say('dark box', '深色框'),
  pruned: say('dashed box', '虚线框'),
  dormant: say('dotted box, beneath a pruned thought', '点线框，位于被剪枝的想法之下'),
  illegal: say('grey box', '灰底框'),
  duplicate: say('faint box', '浅色框'),
  count: say('a count with no box', '不带框的计数'),
  highlight: say('yellow box', '黄色框'),
  user: say('double border', '双线边框'),
  merge: say('several arrows into one box', '多个箭头指向同一个框'),
  ref: say('dotted line that ends in a circle', '末端为圆圈的点线'),
  backtrack: say('dashed arrow', '虚线箭头'),
};

/** The things that occur in the figure, in the legend's order. */
export function legendOf(figure: Figure): LegendKey[] {
  const { thoughts, links, backtracks, winning, options } = figure;
  const occurs = new Set<string>(links.map(({ kind }) => kind));
  for (const thought of thoughts) {
    occurs.add(statusOf(thought));
    if (scoreOf(thought) !== null) occurs.add('score');
    if (isEdited(thought)) occurs.add('user');
  }
  if (options.highlight?.length) occurs.add('highlight');
  if (foldedCounts(figure).length > 0) occurs.add('count');
  if (winning.size > 0) occurs.add('winning');
  if (backtracks.length > 0) occurs.add('backtrack');
  return (Object.keys(DRAWN_AS) as LegendKey[]).filter((key) => occurs.has(key));
}

export function legendInWords(figure: Figure): string[] {
  const entries = legendOf(figure).map((key) => {
    const [name, drawn] = [KEY_NAMES[key], DRAWN_AS[key]];
    return figure.t(say(`${name.en}: ${drawn.en}.`, `${name.zh}：${drawn.zh}。`));
  });
  return entries.length > 0 ? [figure.t(say('Legend', '图例')), ...entries] : [];
}
