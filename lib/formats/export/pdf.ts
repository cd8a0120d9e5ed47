import { InputError, say } from '@/lib/core';
import type { Exporter } from './exporter';
import type { Fit } from './fit';
import { adviceOn, checkLimits, missingGlyphs, pictureOf } from './picture';

/** PDF's longest side: 14,400 points. */
const LONGEST_CM = 508;

export const pdf: Exporter = {
  id: 'pdf',
  title: say('PDF', 'PDF'),
  summary: say('A figure for a paper, with real text.', '适合论文的图，文字可选取。'),
  extension: 'pdf',
  contentType: 'application/pdf',
  shows: 'picture',
  refusal: ({ fit }) => (Math.max(fit.width, fit.height) > LONGEST_CM ? tooLong(fit) : undefined),
  async write(figure, options) {
    if (!options.toPdf) {
      const why = say(
        'A PDF cannot be written here. Export SVG.',
        '此处无法生成 PDF，请导出 SVG。',
      );
      throw new InputError(why);
    }
    checkLimits(figure);
    const picture = await pictureOf(figure, options);
    const refusal = pdf.refusal?.(picture);
    if (refusal) throw refusal;
    return {
      body: await options.toPdf(picture.drawing),
      notes: [...picture.notes, ...missingGlyphs(figure, picture), ...adviceOn(figure, picture)],
    };
  },
};

function tooLong({ width, height }: Fit): InputError {
  const size = `${Math.round(width)} × ${Math.round(height)} cm`;
  const why = say(
    `This figure is ${size}, and a side of a PDF page is at most ${LONGEST_CM} cm. Fold it, choose a subtree, or export SVG.`,
    `此图为 ${size}，而 PDF 页面的边长最多 ${LONGEST_CM} cm。请折叠、选择子树，或导出 SVG。`,
  );
  return new InputError(why, 'too_large');
}
