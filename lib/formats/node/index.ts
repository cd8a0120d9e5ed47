import type { RunLog } from '@/lib/core';
import {
  writeExport as exportAnywhere,
  type Exported,
  type ExportOptions,
  type SharedRun,
} from '../export';
import { rasterise } from './rasterise';
import { standalonePage } from './standalone-page';
import { loadTypography } from './typography';
import { writePdf } from './write-pdf';

export * from '..';
export { notesOn, previewOf } from '../lists/preview';
export { batchOf, readList, type List } from '../lists/read-list';
export { unpackFile } from './unpack-file';
export { generatorTag, standalonePage } from './standalone-page';

function inViewer(run: SharedRun): Promise<string> {
  return standalonePage('viewer', run.log.name, run);
}

/** `exportRun` with the means to set type, draw a PNG or a PDF and write a page, which a browser's bundle must not hold. */
export function exportRun(log: RunLog, format: string, options?: ExportOptions): Promise<Exported> {
  const means = { typography: loadTypography, toPdf: writePdf, rasterise, inViewer };
  return exportAnywhere(log, format, { ...means, ...options });
}
