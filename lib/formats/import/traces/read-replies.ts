import { InputError, say } from '@/lib/core';
import { unpacked } from '@/lib/formats/lists/sheet';
import { parseNumber } from '@/lib/formats/text/parse-number';
import { isBlank, solutionText, unpackedList, unpackedTexts } from '../solutions/cells';
import type { Field, Paths } from '../solutions/field-map';
import { lastName } from '../solutions/field-names';
import { valueAt, WHOLE_ROW } from '../solutions/paths';
import type { Rows } from '../solutions/rows';
import { figuresOf } from './figures';
import { holdsThinking } from './guess-thinking';
import { repliesIn, structuredReplies } from './replies-in';
import { isLimit, replyInText, withThinking, type Reply } from './reply';
import { isUnclosed, readsAsThinking } from '@/lib/thinking/forms';
import { OPENED } from './template';

/** How a file of traces is read. */
export interface TraceReading {
  /** Each text stands alone, as in a text file, and may be thinking without saying so. */
  unmarked: boolean;
  /** Its rows are samples, which join the others of their problem. */
  gathers: boolean;
}

/** Among this many rows, this share must think. A stray tag does not make samples traces. */
const ENOUGH = { rows: 200, share: 0.1 };

/** Nothing for a file with no thinking, or with scores or labels for its paragraphs. */
export function traceReadingOf({ all, first }: Rows, paths: Paths): TraceReading | undefined {
  const has = (field: Field): boolean => Boolean(paths[field]?.length);
  const column = (field: Field, rows = first): unknown[] =>
    paths[field]?.flatMap((path) => rows.map((row) => valueAt(row, path))) ?? [];
  const [path = ''] = paths.completions ?? [];
  if (has('steps')) return undefined;
  if (has('thinking') || has('sentences')) return { unmarked: false, gathers: false };

  const texts = column('completions').map(unpackedTexts);
  const depth = texts.some(Array.isArray) ? 1 : 0;
  const isByStep = (cell: unknown): boolean => {
    const list = unpackedList(cell);
    const own = depth > 0 && Array.isArray(list) ? list : [list];
    return own.some((it) => Array.isArray(it) && it.length > 1);
  };
  if (has('label') || has('label1') || has('labels') || column('scores').some(isByStep)) return;
  const talking = texts.filter((it) => typeof it === 'string' && isUnclosed(it));
  const judged = column(
    'completions',
    all.slice(0, ENOUGH.rows).map(({ value }) => value),
  );
  const marked = judged.filter(holdsThinking).length;
  const unmarked =
    lastName(path) === 'trace' || (marked === 0 && talking.length * 2 > texts.length);
  const isOpened = column('problem').some((it) => typeof it === 'string' && OPENED.test(it));
  if (
    !unmarked &&
    !isOpened &&
    path !== WHOLE_ROW &&
    marked < Math.max(1, judged.length * ENOUGH.share)
  )
    return;
  return { unmarked, gathers: has('scores') || /^completions?$/.test(lastName(path)) };
}

/** A text that nothing calls thinking is taken for it by how it talks. Otherwise it is a chain. */
function replyInFile(text: string): Reply {
  const reply = replyInText(text);
  if (reply.response !== text) return reply;
  return { thinking: text, response: '', shown: readsAsThinking(text) ? undefined : 'none' };
}

export function readReplies(get: (field: Field) => unknown, { unmarked }: TraceReading): Reply[] {
  const problem = get('problem');
  const blocks = structuredReplies(get('thinking'))?.map((it) => it.thinking);
  const thinking = blocks ?? listOf(get('thinking')).map((it) => solutionText('thinking', it));
  const figures = figuresOf(unpacked(get('sentences')));
  const isApart = thinking.some((it) => !isBlank(it));
  const opened = !isApart && typeof problem === 'string' && OPENED.test(problem);
  const read = (text: string): Reply => {
    if (unmarked) return replyInFile(text);
    // A model whose prompt opened its thinking leaves no mark at all when it is cut off.
    return replyInText(text, opened || (!isApart && isUnclosed(text)));
  };
  const written = get('completions');
  const responses = isBlank(written) ? [] : repliesIn(written, read);
  // Several parts of thinking beside one response are its blocks.
  const each = responses.length === 1 ? [thinking.join('\n\n')] : thinking;
  if (isApart && responses.length > 1 && thinking.length !== responses.length) {
    throw new InputError(
      say(
        `thinking: there must be one for each of the ${responses.length} completions, not ${thinking.length}.`,
        `thinking：共 ${responses.length} 份解答，每份应有一项，实际却有 ${thinking.length} 项。`,
      ),
    );
  }
  const none: Reply = { thinking: '', response: '' };
  const replies = (responses.length > 0 ? responses : [none]).map((reply, i) =>
    withThinking(reply, responses.length > 0 ? (each[i] ?? '') : thinking.join('\n\n')),
  );
  if (figures) {
    const text = replies[0].thinking || figures.map((it) => it.text).join('\n');
    replies[0] = { ...withThinking(replies[0], text), figures };
  }
  if (!replies.some((it) => it.thinking.trim() || it.response || it.shown || it.cutOff)) {
    throw new InputError(say('it has no thinking and no response.', '既没有思考，也没有回复。'));
  }
  const [tokens, finish] = [unpackedList(get('tokens')), unpackedTexts(get('finish'))].map(listOf);
  return replies.map((reply, i) => {
    const count = tokens.length === replies.length ? parseNumber(tokens[i]) : undefined;
    const counted = Number.isSafeInteger(count) && count! > 0 ? count : reply.tokens;
    const isHidden = counted && reply.thinking.trim() === '';
    const cutOff =
      isLimit(finish[i]) || (finish[i] === 'stop' && !reply.cutOff ? false : reply.cutOff);
    return { ...reply, tokens: counted, cutOff, shown: isHidden ? 'hidden' : reply.shown };
  });
}

function listOf(cell: unknown): unknown[] {
  return isBlank(cell) ? [] : [unpackedTexts(cell)].flat();
}
