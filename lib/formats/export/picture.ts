import { formatCount, InputError, say, type Phrase } from '@/lib/core';
import { splitFormulas } from '@/lib/core/markup';
import { FILE_LIMITS } from '../limits';
import { textOf } from './annotations';
import { draw, type Drawing } from './drawing/drawing';
import { ESTIMATED, type Typography } from './drawing/typography';
import type { ExportOptions } from './exporter';
import type { Figure } from './figure';
import { figureQuery } from './figure-options';
import { fitOf, remediesFor, type Fit, type Remedy } from './fit';

/** What SVG, PNG and PDF share. */
export interface FigurePicture {
  drawing: Drawing;
  type: Typography;
  fit: Fit;
  /** Whether its text was placed round a formula, and so needs the fonts that it was measured in. */
  hasFormulas: boolean;
  notes: Phrase[];
}

const MAY_HAVE_TEX = /[\\$]|[\^_]\{/;
const MOST = FILE_LIMITS.figure;

export function typographyFor(figure: Figure, { typography }: ExportOptions): Promise<Typography> {
  if (!typography) return Promise.resolve(ESTIMATED);
  return typography(
    (figure.whole ?? figure).thoughts.some(({ text, final }) =>
      [text, final?.answer, final?.expected].some((it) => it && MAY_HAVE_TEX.test(it)),
    ),
  );
}

export async function pictureOf(figure: Figure, options: ExportOptions): Promise<FigurePicture> {
  const type = await typographyFor(figure, options);
  const formulas = textsOf(figure).flatMap((text) =>
    MAY_HAVE_TEX.test(text) ? splitFormulas(text).filter(({ kind }) => kind === 'formula') : [],
  );
  const isTypeset = new Set(formulas.map(({ source }) => source)).size <= MOST.formulas;
  const drawing = draw(figure, isTypeset ? type : { ...type, typeset: undefined });
  const fit = fitOf(drawing, figure.options.columns);
  return { drawing, type, fit, hasFormulas: formulas.length > 0, notes: isTypeset ? [] : [PLAIN] };
}

/** Of a card that keeps a few lines, only the start is read. */
function textsOf(figure: Figure): string[] {
  const most = (figure.options.lines ?? Infinity) * 160;
  return figure.thoughts.map((thought) => textOf(figure, thought).slice(0, most));
}

/** Why a figure is too large for PNG, PDF or a column, if it is. Nothing is laid out to tell. */
export function overLimit(figure: Figure): InputError | undefined {
  const length = textsOf(figure).reduce((sum, text) => sum + text.length, 0);
  const cards = figure.thoughts.length;
  if (cards <= MOST.thoughts && length <= MOST.characters) return undefined;
  const [has, most, en, zh] =
    cards > MOST.thoughts
      ? [cards, formatCount(MOST.thoughts), 'thoughts', '个想法']
      : [formatCount(length), formatCount(MOST.characters), 'characters', '个字符'];
  const why = say(
    `This figure has ${has} ${en}, and a PNG, a PDF or a column holds at most ${most}. Export SVG or DOT at its own size, fold it, or choose a subtree.`,
    `此图有 ${has} ${zh}，而 PNG、PDF 或论文栏宽的图最多容纳 ${most} ${zh}。请按原始大小导出 SVG 或 DOT，或者折叠、选择子树。`,
  );
  return new InputError(why, 'too_large');
}

export function checkLimits(figure: Figure): void {
  const error = overLimit(figure);
  if (error) throw error;
}

/** For a figure that would not be legible in a paper: how small it is, and the flags that mend it. */
export function adviceOn(figure: Figure, { fit, type }: FigurePicture): Phrase[] {
  if (fit.fits) return [];
  const remedies = remediesFor(figure, type);
  return [fit.says, ...(remedies.length > 0 ? remedies.map(withFlags) : [NO_REMEDY])];
}

function withFlags({ options, says }: Remedy): Phrase {
  const flags = Object.entries(figureQuery(options)).map(([name, value]) => `--${name} ${value}`);
  return say(`${says.en}: ${flags.join(' ')}`, `${says.zh}：${flags.join(' ')}`);
}

export function missingGlyphs(figure: Figure, { type }: FigurePicture): Phrase[] {
  return textsOf(figure).some((text) => type.lacks?.(text)) ? [BOXES] : [];
}

export const NO_REMEDY = say(
  'No folding makes it fit. Choose a subtree, or highlight fewer thoughts.',
  '任何折叠都无法让它放得下。请选择子树，或减少突出显示的想法。',
);
const BOXES = say(
  'Some text is in a script that the built-in fonts lack, and may show as boxes. SVG uses the fonts of whoever opens it.',
  '部分文字不在内置字体的范围内，可能显示为方框。SVG 会使用打开者的字体。',
);
const PLAIN = say(
  `A figure typesets at most ${formatCount(MOST.formulas)} formulas, so these are in plain form. Fold it, or choose a subtree.`,
  `一幅图最多排版 ${formatCount(MOST.formulas)} 个公式，因此这里的公式以纯文本显示。请折叠或选择子树。`,
);
