import { say } from '@/lib/core';
import { toSvg } from './drawing/to-svg';
import type { Exporter } from './exporter';
import { adviceOn, checkLimits, pictureOf } from './picture';

export const svg: Exporter = {
  id: 'svg',
  title: say('SVG', 'SVG'),
  summary: say('A figure to edit, sharp at any size.', '可编辑的矢量图，任意缩放都清晰。'),
  extension: 'svg',
  contentType: 'image/svg+xml; charset=utf-8',
  shows: 'picture',
  async write(figure, options) {
    if (figure.options.columns) checkLimits(figure);
    const picture = await pictureOf(figure, options);
    const { drawing, type, hasFormulas, notes } = picture;
    const fontFaces = drawing.onPaper || hasFormulas ? type.fontFaces : undefined;
    return {
      body: toSvg(drawing, { fontFaces }),
      notes: [...notes, ...(drawing.onPaper ? adviceOn(figure, picture) : [])],
    };
  },
};
