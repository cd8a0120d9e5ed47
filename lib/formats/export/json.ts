import { say } from '@/lib/core';
import { NATIVE_FORMAT, NATIVE_VERSION } from '../native';
import type { Exporter } from './exporter';
import { pathLog } from './path-log';

export const jsonExporter: Exporter = {
  id: 'json',
  title: say('JSON', 'JSON'),
  summary: say(
    'The whole log, with prompts, replies, labels and notes. It imports again unchanged.',
    '完整日志，含提示词、回复、标注和笔记，可原样重新导入。',
  ),
  extension: 'json',
  contentType: 'application/json; charset=utf-8',
  write(figure, { withoutPrompts }) {
    const { name, events, calls, annotations } = figure.onlyWinning ? pathLog(figure) : figure.log;
    const fields = [
      `"format": "${NATIVE_FORMAT}"`,
      `"version": ${NATIVE_VERSION}`,
      `"name": ${JSON.stringify(name)}`,
      ...(withoutPrompts ? ['"withoutPrompts": true'] : []),
      `"events": ${itemPerLine(events)}`,
      `"calls": ${itemPerLine(calls)}`,
      ...(annotations ? [`"annotations": ${JSON.stringify(annotations)}`] : []),
    ];
    return { body: `{\n  ${fields.join(',\n  ')}\n}\n` };
  },
};

/** A line for each item keeps the file small, and fit for grep and diff. */
function itemPerLine(items: unknown[]): string {
  if (items.length === 0) return '[]';
  return `[\n    ${items.map((item) => JSON.stringify(item)).join(',\n    ')}\n  ]`;
}
