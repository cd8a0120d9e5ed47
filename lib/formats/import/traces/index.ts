import { say, type RunLog } from '@/lib/core';
import { isRecord } from '@/lib/formats/text/parse-json';
import { splitReply } from '@/lib/thinking/forms';
import type { Importer, ImportFile } from '../importer';
import { readRows, solutions } from '../solutions';
import { isTrial } from './chat';
import { checkLength } from './record-text';
import { TRACE_FORMAT } from './record-traces';
import { asOneRow, structuredReplies } from './replies-in';
import { thinks } from './reply';
import { eventsIn } from './saved-stream';
import { isProse, opensAsThinking } from './text-file';

/** What an API returned, a chat of one turn that thinks, or a list of sentences with figures. */
export const savedReply: Importer = {
  ...solutions,
  id: TRACE_FORMAT,
  expects: say(
    'rows of {problem, thinking, response}, or a model’s saved reply',
    '由 {problem, thinking, response} 组成的行，或保存下来的模型回复',
  ),
  recognises({ data }) {
    const one = asOneRow(data);
    if (isRecord(one) && 'sentences' in one) return true;
    const rows = [one ?? data].flat();
    const replies = rows.map((row) => {
      if (!isRecord(row) || isTrial(row)) return undefined;
      return structuredReplies(row.messages ?? row.conversations ?? row.conversation ?? row);
    });
    const isBare = rows.every((row) => isRecord(row) && BODY_FIELDS.some((name) => name in row));
    const all = replies.flatMap((it) => it ?? []);
    return (
      replies.every(Boolean) &&
      !all.some((it) => it.callsTool) &&
      (all.some(thinks) || (isBare && all.length > 0))
    );
  },
};

/** A row with one of these is a server's reply. */
const BODY_FIELDS = ['choices', 'candidates', 'output', 'done', 'stop_reason'];

/** A text has no fields for a person to check. */
function readText(file: ImportFile): Iterable<RunLog> {
  checkLength(file.text, (text) => {
    const { form, thinking } = splitReply(text);
    return form === 'none' && !eventsIn(text) ? text : thinking;
  });
  const value = { trace: file.text };
  return readRows(
    { ...file, found: () => undefined },
    {
      all: [{ place: say('the text', '文本'), value }],
      first: [value],
      paths: ['trace'],
      decimal: '.',
    },
  );
}

/** A text that is plainly a trace, whatever tables or transcripts it goes on to quote. */
export const traceText: Importer = {
  id: TRACE_FORMAT,
  expects: say('a text with a model’s thinking', '含有模型思考的文本'),
  listsRuns: false,
  recognises: ({ data, text }) =>
    data === undefined && (opensAsThinking(text) || eventsIn(text) !== undefined),
  read: readText,
};

/** Any other prose. It comes last, and leaves alone what looks like data that went wrong. */
export const plainTextImporter: Importer = {
  ...traceText,
  expects: say('plain text', '纯文本'),
  recognises: (file) =>
    file.data === undefined && isProse(file, splitReply(file.text).form !== 'none'),
};
