import { counted, say, type Phrase } from '@/lib/core';
import { draw, type Drawing } from './drawing/drawing';
import { smallestText } from './drawing/shapes';
import type { Typography } from './drawing/typography';
import type { Figure } from './figure';
import { FOLDS, type FigureOptions, type Fold } from './figure-options';
import { COLUMN_CM, LEAST_POINTS, PAGE_CM, POINTS_PER_CM } from './paper';
import { selectFrom } from './select';

/** How a drawing comes out on a page. */
export interface Fit {
  /** The file's own size, in cm. */
  width: number;
  height: number;
  /** Its smallest text once it is within a column's width and a page's height. */
  points: number;
  fits: boolean;
  says: Phrase;
}

/** Options with which the figure has been drawn, and fits. */
export interface Remedy {
  options: FigureOptions;
  says: Phrase;
}

/** No page holds more at the least size, so these are not worth laying out. */
const ON_A_PAGE = { cards: 600, characters: 40_000 };
const LINES = [6, 3, 2, 1];
const MOST_REMEDIES = 3;
/** Beyond this many thoughts, only folding whole branches is tried. */
const MANY_THOUGHTS = 20_000;

const FOLD_NAMES: Record<Fold, Phrase> = {
  repeats: say('repeats', '重复的想法'),
  pruned: say('pruned siblings', '被剪枝的同级想法'),
  steps: say('unbranched steps', '没有分叉的步骤'),
  branches: say('all other branches', '其余所有分支'),
};

export function fitOf(drawing: Drawing, columns = 1): Fit {
  const [width, height] = [drawing.width, drawing.height].map(
    (units) => (units * drawing.scale) / POINTS_PER_CM,
  );
  const column = COLUMN_CM[columns];
  const shrink = Math.min(1, column / width, PAGE_CM / height);
  const points = Math.floor(smallestText(drawing.shapes) * drawing.scale * shrink * 10 + 1e-6) / 10;
  const fits = points >= LEAST_POINTS;
  const size = `${width.toFixed(1)} × ${height.toFixed(1)} cm`;
  const room = `${column} × ${PAGE_CM} cm`;
  const text =
    shrink > 0.999
      ? say(`${size}. The smallest text is ${points} pt`, `${size}。最小的文字为 ${points} pt`)
      : say(
          `${size}. Shrunk to fit ${room}, its smallest text would be ${points} pt`,
          `${size}。缩小到 ${room} 以内后，最小的文字为 ${points} pt`,
        );
  const says = fits
    ? say(`${text.en}.`, `${text.zh}。`)
    : say(
        `${text.en}, which is under ${LEAST_POINTS} pt.`,
        `${text.zh}，不足 ${LEAST_POINTS} pt。`,
      );
  return { width, height, points, fits, says };
}

/** Changes that make the figure fit, found by drawing it with each. Those that keep the most come first. */
export function remediesFor(figure: Figure, type: Typography): Remedy[] {
  const { options: given, whole = figure } = figure;
  const base = { ...given, columns: given.columns ?? 1 };
  const attempt = (
    options: FigureOptions,
    selected = selectFrom(whole, options),
  ): Found | undefined => {
    const { thoughts } = selected;
    const most = (options.lines ?? Infinity) * 40;
    const length = thoughts.reduce((sum, { text }) => sum + Math.min(text.length, most), 0);
    if (thoughts.length > ON_A_PAGE.cards || length > ON_A_PAGE.characters) return undefined;
    const fit = fitOf(draw({ ...selected, options }, type), options.columns);
    const kept = thoughts.length * (options.lines ? options.lines / (options.lines + 1) : 1);
    return fit.fits ? { options, fit, kept } : undefined;
  };
  const turned = { ...base, direction: undefined };
  const lossless = [
    given.columns === undefined && attempt(base),
    given.direction !== undefined && attempt(turned),
    base.columns === 1 && attempt({ ...base, columns: 2 }),
  ].filter((it) => !!it);
  let folding: Found[] = [];
  if (!lossless.some(({ options }) => options.columns === base.columns)) {
    folding = foldsThatFit(whole, base, attempt);
    if (folding.length === 0 && given.direction) folding = foldsThatFit(whole, turned, attempt);
  }
  const narrow = ({ options }: Found): number => Number(options.columns === base.columns);
  return [...lossless, ...folding.slice(0, MOST_REMEDIES - lossless.length)]
    .sort((a, b) => narrow(b) - narrow(a))
    .map((found) => ({ options: found.options, says: describe(given, found) }));
}

interface Found {
  options: FigureOptions;
  fit: Fit;
  /** Roughly how much is left to read. */
  kept: number;
}

function foldsThatFit(
  whole: Figure,
  base: FigureOptions,
  attempt: (options: FigureOptions, selected: Figure) => Found | undefined,
): Found[] {
  const sets = FOLDS.filter((fold) => !base.fold?.includes(fold))
    .reduce<Fold[][]>((all, fold) => [...all, ...all.map((set) => [...set, fold])], [[]])
    .map((set) => [...(base.fold ?? []), ...set])
    .filter((set) => whole.thoughts.length <= MANY_THOUGHTS || set.includes('branches'));
  const lengths = [base.lines, ...LINES.filter((lines) => lines < (base.lines ?? Infinity))];
  const found: Found[] = [];
  const tried = new Set<string>();
  for (const fold of sets) {
    const selected = selectFrom(whole, { ...base, fold });
    const drawn = selected.thoughts.map(({ id }) => id).join();
    if (tried.has(drawn)) continue;
    tried.add(drawn);
    for (const lines of lengths) {
      const isOutdone = found.some(
        ({ options }) =>
          options.fold!.every((it) => fold.includes(it)) &&
          (options.lines ?? Infinity) >= (lines ?? Infinity),
      );
      const result = isOutdone ? undefined : attempt({ ...base, fold, lines }, selected);
      if (result) found.push(result);
    }
  }
  return found.sort((a, b) => b.kept - a.kept);
}

function describe(before: FigureOptions, { options, fit }: Found): Phrase {
  const { columns, direction, lines, fold = [] } = options;
  const folds = fold.filter((it) => !before.fold?.includes(it)).map((it) => FOLD_NAMES[it]);
  const changes = [
    columns !== before.columns &&
      (columns === 1 ? say('use one column', '使用单栏') : say('use two columns', '使用双栏')),
    direction !== before.direction && say('let the tree choose its direction', '自动选择方向'),
    folds.length > 0 &&
      say(
        `fold ${new Intl.ListFormat('en-GB').format(folds.map(({ en }) => en))}`,
        `折叠${folds.map(({ zh }) => zh).join('、')}`,
      ),
    lines !== before.lines &&
      say(`keep ${counted(lines!, 'line')} a card`, `每张卡片保留 ${lines} 行`),
  ].filter((it) => it !== false);
  const en = changes.map((it) => it.en).join(', ');
  const zh = changes.map((it) => it.zh).join('，');
  const height = fit.height.toFixed(1);
  return say(
    `${en[0].toUpperCase()}${en.slice(1)} (${fit.points} pt, ${height} cm tall)`,
    `${zh}（${fit.points} pt，高 ${height} cm）`,
  );
}
