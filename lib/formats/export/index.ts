export { writeCsv } from '../text/write-csv';
export { writeExport, type Exported } from './export-run';
export type { ExportOptions, SharedRun } from './exporter';
export { EXPORTERS } from './exporters';
export { figureOptionsSchema, type FigureOptions } from './figure-options';
export { fileNameFor } from './file-name';
