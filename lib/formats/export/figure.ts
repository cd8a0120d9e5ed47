import {
  fold,
  inLanguage,
  InputError,
  isAgentRun,
  say,
  winningPath,
  type Backtrack,
  type Language,
  type Phrase,
  type RunLog,
  type Thought,
  type Tree,
} from '@/lib/core';
import { correctedTree, hasThinking } from '@/lib/thinking';
import type { FigureOptions } from './figure-options';
import type { Folded } from './fold';

/** The part of a run that is exported. */
export interface Figure {
  log: RunLog;
  tree: Tree;
  /** In order of birth. */
  thoughts: Thought[];
  /** The ids on the winning path, if the run has one. */
  winning: Set<number>;
  onlyWinning: boolean;
  backtracks: Backtrack[];
  /** Every link between the thoughts, but for the backtracks. */
  links: FigureLink[];
  options: FigureOptions;
  /** The figure before its options were applied. */
  whole?: Figure;
  /** On an overview of a trace, by the id of each passage's first sentence. */
  passages?: Map<number, Passage>;
  /** What each drawn thought counts in place of the thoughts that were folded away. */
  folded: Map<number, Folded>;
  language: Language;
  /** A phrase in the figure's language. */
  t(phrase: Phrase): string;
}

interface Passage {
  heading: string;
  /** How many sentences it stands for. */
  size: number;
  /** The answer that it arrives at, in words, and whether that is right. */
  answer?: string;
  right?: boolean;
}

export interface FigureLink {
  from: number;
  to: number;
  kind: 'child' | 'merge' | 'ref';
}

/** With `corrected`, a trace's tree has the moves and parents that a person or a model gave it. */
export function figureOf(
  log: RunLog,
  onlyWinning: boolean,
  language: Language,
  corrected = false,
): Figure {
  const tree = correctedTree(fold(log.events), corrected ? log.annotations : undefined);
  if (tree.thoughts.length === 0) throw new InputError(NOTHING_YET);
  const path = winningPath(tree);
  if (onlyWinning && path.length === 0) throw new InputError(NO_WINNING_PATH);
  const winning = new Set(path.map(({ id }) => id));
  const thoughts = onlyWinning ? path : tree.thoughts;
  return {
    log,
    tree,
    thoughts,
    winning,
    onlyWinning,
    backtracks: onlyWinning ? [] : tree.backtracks.filter(({ from, to }) => from !== to),
    links: thoughts.flatMap(linksInto).filter(({ from }) => !onlyWinning || winning.has(from)),
    options: {},
    folded: new Map(),
    language,
    t: (phrase) => inLanguage(phrase, language),
  };
}

function linksInto({ id, parents, refs = [] }: Thought): FigureLink[] {
  const kind = parents.length > 1 ? 'merge' : 'child';
  return [
    ...parents.map((from): FigureLink => ({ from, to: id, kind })),
    ...refs.map((from): FigureLink => ({ from, to: id, kind: 'ref' })),
  ];
}

export function isWinningLink({ winning }: Figure, { from, to, kind }: FigureLink): boolean {
  return kind !== 'ref' && winning.has(from) && winning.has(to);
}

/** A single line of thoughts, even one that refers back to itself, reads better down the page than across it. */
function isChain({ thoughts, links, backtracks }: Figure): boolean {
  const follows = ({ from, kind }: FigureLink, i: number): boolean =>
    kind === 'child' && from === thoughts[i].id;
  const steps = links.filter(({ kind }) => kind !== 'ref');
  return backtracks.length === 0 && steps.length === thoughts.length - 1 && steps.every(follows);
}

/** So do a trace and a conversation, which are deep and have few branches. */
export function runsDown(figure: Figure): boolean {
  const { options, tree, backtracks } = figure;
  if (options.direction) return options.direction === 'down';
  return (hasThinking(tree) && backtracks.length === 0) || isAgentRun(tree) || isChain(figure);
}

export function isHighlighted({ options }: Figure, id: number): boolean {
  return options.highlight?.includes(id) ?? false;
}

/** The figure with these thoughts alone, and the lines that join them. */
export function keepOnly(figure: Figure, ids: Set<number>): Figure {
  const isInside = ({ from, to }: FigureLink | Backtrack): boolean => ids.has(from) && ids.has(to);
  return {
    ...figure,
    thoughts: figure.thoughts.filter(({ id }) => ids.has(id)),
    winning: new Set([...figure.winning].filter((id) => ids.has(id))),
    links: figure.links.filter(isInside),
    backtracks: figure.backtracks.filter(isInside),
  };
}

/** For each thought but the first, the thoughts of the figure that it descends from directly. */
export function parentsIn({ links }: Figure): Map<number, number[]> {
  const parents = new Map<number, number[]>();
  for (const { from, to, kind } of links) {
    if (kind !== 'ref') (parents.get(to) ?? parents.set(to, []).get(to)!).push(from);
  }
  return parents;
}

const NOTHING_YET = say(
  'at: there is nothing to export before event 1.',
  'at：事件 1 之前没有可导出的内容。',
);
const NO_WINNING_PATH = say(
  'This run has no winning path, since it had found no answer by this moment. Export the whole tree instead.',
  '这次运行到此刻还没有找到答案，因此没有获胜路径。请改为导出整棵树。',
);
