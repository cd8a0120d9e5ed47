import { formatCount, InputError, say } from '@/lib/core';
import type { Drawing } from './drawing/drawing';
import { toSvg } from './drawing/to-svg';
import type { Exporter } from './exporter';
import { adviceOn, checkLimits, missingGlyphs, pictureOf } from './picture';

const SCREEN_SCALE = 2;
const PAPER_DPI = 600;
/** Past this, more pixels cost seconds and are only spent on keeping the text legible. */
const AMPLE_PIXELS = 12_000_000;
/** Below this the text is under 8 pixels high. */
const LEAST_SCALE = 0.65;
/** Firefox shows no picture with a longer side, and the pixels are held in memory at once. */
const MOST = { side: 32_000, pixels: 32_000_000 };

export const png: Exporter = {
  id: 'png',
  title: say('PNG', 'PNG'),
  summary: say('A picture, for slides and chat.', '图片，适合幻灯片和聊天。'),
  extension: 'png',
  contentType: 'image/png',
  shows: 'picture',
  refusal: ({ drawing }) => (scaleFor(drawing) < LEAST_SCALE ? tooLarge(drawing) : undefined),
  async write(figure, options) {
    if (!options.rasterise) {
      const why = say('A PNG cannot be drawn here. Export SVG.', '此处无法生成 PNG，请导出 SVG。');
      throw new InputError(why);
    }
    checkLimits(figure);
    const picture = await pictureOf(figure, options);
    const refusal = png.refusal?.(picture);
    if (refusal) throw refusal;
    const { drawing } = picture;
    const pixels = scaleFor(drawing);
    const dpi = drawing.onPaper ? (pixels / drawing.scale) * 72 : undefined;
    return {
      body: await options.rasterise(toSvg(drawing, { pixels }), dpi),
      notes: [
        ...(pixels < 1 ? [SHRUNK] : []),
        ...picture.notes,
        ...missingGlyphs(figure, picture),
        ...(drawing.onPaper ? adviceOn(figure, picture) : []),
      ],
    };
  },
};

function scaleFor({ width, height, scale, onPaper }: Drawing): number {
  const best = onPaper ? (scale / 72) * PAPER_DPI : SCREEN_SCALE;
  const bySide = MOST.side / Math.max(width, height);
  const fitting = (pixels: number): number => Math.sqrt(pixels / (width * height));
  return Math.min(best, Math.max(1, fitting(AMPLE_PIXELS)), fitting(MOST.pixels), bySide);
}

const SHRUNK = say(
  'The tree is large, so the picture was scaled down. SVG stays sharp at any size.',
  '树太大，图片已缩小。SVG 在任何尺寸下都保持清晰。',
);

function tooLarge({ width, height }: Drawing): InputError {
  const size = [width, height]
    .map((side) => formatCount(Math.ceil(side * LEAST_SCALE)))
    .join(' × ');
  const [side, pixels] = [MOST.side, MOST.pixels].map(formatCount);
  const why = say(
    `To be read, this figure needs ${size} pixels, and a PNG has at most ${side} on a side and ${pixels} in all. Export SVG or DOT, fold it, or choose a subtree.`,
    `此图至少需要 ${size} 像素才能看清，而 PNG 每边最多 ${side} 像素，总共最多 ${pixels} 像素。请改为导出 SVG 或 DOT，或者折叠、选择子树。`,
  );
  return new InputError(why, 'too_large');
}
