import type { ExportQuery, LocalExport } from '@/components/export/export-source';
import { rasteriseInBrowser } from '@/lib/client/rasterise';
import { saveFile } from '@/lib/client/save-file';
import { languageSchema } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { EXPORTERS, writeExport, figureOptionsSchema, type Exported } from '@/lib/formats/export';

/** A page needs the built viewer and a PDF needs fonts, which the course does not carry. */
const FORMATS = EXPORTERS.map(({ id }) => id).filter((id) => id !== 'html' && id !== 'pdf');

async function drawPng(svg: string): Promise<Uint8Array<ArrayBuffer>> {
  const png = await rasteriseInBrowser(new Blob([svg], { type: 'image/svg+xml' }));
  return new Uint8Array(await png.arrayBuffer());
}

/** Writes a run's exports in the browser. */
export function localExport(workspace: Workspace, run: string): LocalExport {
  const write = (query: ExportQuery, preview = false): Promise<Exported> =>
    writeExport(workspace.log(run, Number(query.at)), query.format, {
      ...figureOptionsSchema.parse(query),
      winningPath: query.path === 'winning',
      language: languageSchema.parse(query.language),
      rasterise: drawPng,
      preview,
    });
  return {
    formats: FORMATS,
    preview: async (query) => JSON.parse(String((await write(query, true)).body)),
    async save(query) {
      const file = await write(query);
      saveFile(file.fileName, new Blob([file.body], { type: file.contentType }));
      return file.notes;
    },
  };
}
