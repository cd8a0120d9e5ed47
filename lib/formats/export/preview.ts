import { say, type Phrase } from '@/lib/core';
import { excerptOf } from '@/lib/core/markup';
import { plainTextOf } from './annotations';
import { toSvg } from './drawing/to-svg';
import type { Exporter, ExportOptions } from './exporter';
import type { Figure } from './figure';
import { remediesFor, type Fit, type Remedy } from './fit';
import { missingGlyphs, NO_REMEDY, overLimit, pictureOf, typographyFor } from './picture';

/** What the export dialog shows before a file is written. */
export interface FigurePreview {
  /** A picture, or the start of a diagram's source. Neither is there for a figure that is too large. */
  svg?: string;
  source?: string;
  fit?: Fit;
  /** The thoughts that are drawn, to choose a subtree or a highlight from. */
  thoughts: { id: number; label: string }[];
  /** Why the file would be refused. */
  refusal?: Phrase;
  remedies: Remedy[];
  notes: Phrase[];
}

const MOST_LISTED = 300;
const SOURCE_LENGTH = 6000;
const UNSHOWN = say(
  'This figure is too large to preview. It can still be exported.',
  '此图太大，无法预览，但仍可导出。',
);

export async function previewFigure(
  exporter: Exporter,
  figure: Figure,
  options: ExportOptions,
): Promise<FigurePreview> {
  const thoughts = figure.thoughts.slice(0, MOST_LISTED).map((thought) => {
    const label = excerptOf(figure.tree, { ...thought, text: plainTextOf(figure, thought) }, 48);
    return { id: thought.id, label };
  });
  return { thoughts, ...(await showFile(exporter, figure, options)) };
}

async function showFile(
  exporter: Exporter,
  figure: Figure,
  options: ExportOptions,
): Promise<Omit<FigurePreview, 'thoughts'>> {
  if (exporter.shows === 'diagram') {
    const { body, notes = [] } = await exporter.write(figure, options);
    const source = String(body).slice(0, SOURCE_LENGTH) + (body.length > SOURCE_LENGTH ? '…' : '');
    return { source, remedies: [], notes };
  }
  if (exporter.shows !== 'picture') return { remedies: [], notes: [] };
  const onPaper = figure.options.columns !== undefined;
  const limit = overLimit(figure);
  if (limit && !onPaper && !exporter.refusal) return { remedies: [], notes: [UNSHOWN] };
  if (limit) {
    const remedies = remediesFor(figure, await typographyFor(figure, options));
    return { refusal: limit.phrase, remedies, notes: [] };
  }
  const picture = await pictureOf(figure, options);
  const { drawing, fit, type } = picture;
  const refusal = exporter.refusal?.(picture)?.phrase;
  const needsRemedy = refusal !== undefined || (onPaper && !fit.fits);
  const remedies = needsRemedy ? remediesFor(figure, type) : [];
  const notes = [
    ...picture.notes,
    ...(exporter.id === 'svg' ? [] : missingGlyphs(figure, picture)),
    ...(needsRemedy && remedies.length === 0 ? [NO_REMEDY] : []),
  ];
  return { svg: toSvg(drawing), fit, refusal, remedies, notes };
}
