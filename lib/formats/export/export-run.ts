import { choose, say, validate, type Phrase, type RunLog } from '@/lib/core';
import { UNKNOWN } from '../unknown';
import type { Body, ExportOptions } from './exporter';
import { EXPORTERS } from './exporters';
import { figureOf, type Figure } from './figure';
import { figureOptionsSchema, figureQuery } from './figure-options';
import { fileNameFor } from './file-name';
import { previewFigure } from './preview';
import { selectFrom } from './select';
import { withoutPrompts } from './without-prompts';

export interface Exported {
  body: Body;
  contentType: string;
  fileName: string;
  /** Advice to pass on to the person. */
  notes: Phrase[];
}

/** Writes a run as it stands at the last event of `log`. */
export async function writeExport(
  log: RunLog,
  format: string,
  options: ExportOptions = {},
): Promise<Exported> {
  const exporter = choose(EXPORTERS, format, 'format');
  const { write, shows, contentType, extension } = exporter;
  const wanted = validate(figureOptionsSchema, options);
  const whole = figureOf(
    options.withoutPrompts ? withoutPrompts(log) : log,
    options.winningPath ?? false,
    options.language ?? 'en',
    shows !== undefined,
  );
  const isDrawn = shows === 'picture' || shows === 'diagram';
  const figure = isDrawn ? selectFrom(whole, wanted) : whole;
  if (options.preview) {
    const body = JSON.stringify(await previewFigure(exporter, figure, options));
    return { body, contentType: 'application/json', fileName: 'preview.json', notes: [] };
  }
  const { body, notes = [] } = await write(figure, options);
  const unused = isDrawn ? [] : Object.keys(figureQuery(wanted));
  if (unused.length > 0) notes.push(notDrawn(format, unused.join(', ')));
  return { body, contentType, fileName: fileNameFor(nameParts(figure), extension), notes };
}

function notDrawn(format: string, options: string): Phrase {
  return say(
    `${format} is not a figure, so these were not applied: ${options}.`,
    `${format} 不是图，因此未应用这些选项：${options}。`,
  );
}

function nameParts({ log, tree, onlyWinning }: Figure): string[] {
  const settings = [tree.spec.strategy, tree.spec.model].filter((name) => name !== UNKNOWN);
  return [log.name, ...settings, tree.end ? '' : `at ${tree.seq}`, onlyWinning ? 'path' : ''];
}
