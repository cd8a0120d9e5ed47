import { InputError, say } from '@/lib/core';
import { NATIVE_FORMAT, NATIVE_VERSION } from '../native';
import { isRecord, parseLooseJson } from '../text/parse-json';

const GENERATOR = /<meta name="generator" content="thoughtscope (?:viewer|report)">/;
const DATA = '<script type="application/json" id="data">';
const DAMAGED = say(
  'This is an exported page, but its data is cut off or missing. Export it again.',
  '这是导出的网页，但其中的数据不完整或已丢失。请重新导出。',
);

/** Whether the text is a run or a batch that was exported as HTML. */
export function isExportedPage(text: string): boolean {
  const start = text.slice(0, 300);
  return /^\s*<!doctype html>/i.test(start) && GENERATOR.test(start);
}

/** The JSON export of what an exported page shows. */
export function exportInPage(text: string): string {
  const start = text.indexOf(DATA);
  const end = text.indexOf('</script>', start);
  if (start < 0 || end < 0) throw new InputError(DAMAGED);
  const { value } = parseLooseJson(text.slice(start + DATA.length, end));
  const { log, records } = isRecord(value) ? value : {};
  if (Array.isArray(records)) return JSON.stringify(records);
  if (!isRecord(log)) throw new InputError(DAMAGED);
  return JSON.stringify({ format: NATIVE_FORMAT, version: NATIVE_VERSION, ...log });
}
