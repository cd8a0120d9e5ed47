export * from './export';
export { readImport } from './import/read-import';
export { FILE_LIMITS } from './limits';
export { asFlags, listOptionsSchema, type Doubt, type ListOptions } from './lists/options';
export type { ListPreview } from './lists/preview';
export { resultsCsv } from './lists/results-csv';
export { decodeText } from './text/decode-text';
export { readJson } from './text/parse-json';
