import { isChat } from '@/lib/formats/lists/records';
import { unpacked } from '@/lib/formats/lists/sheet';
import { isRecord } from '@/lib/formats/text/parse-json';
import { solutionText, unpackedTexts } from '../solutions/cells';
import { isThinkingBlocks } from './blocks';
import { oneTurn } from './chat';
import { isFigureList } from './figures';
import { replyInText, thinks, type Reply } from './reply';
import { savedReplies } from './saved-reply';
import { eventsIn, joinStream } from './saved-stream';

/** The replies of an API or a chat, also where a table's cell holds them as JSON. */
export function structuredReplies(cell: unknown): Reply[] | undefined {
  const value = typeof cell === 'string' ? (eventsIn(cell) ?? unpacked(cell)) : cell;
  const last = isChat(value) && value.length === 1 ? value[0] : undefined;
  return savedReplies(oneTurn(value)?.message ?? last ?? joinStream(value) ?? value);
}

/** The replies in a field, whether it holds one or a list. `read` takes those that are text. */
export function repliesIn(cell: unknown, read: (text: string) => Reply = replyInText): Reply[] {
  const structured = structuredReplies(cell);
  if (structured) return structured;
  const value = unpackedTexts(cell);
  const isList = Array.isArray(value) && !isChat(value);
  if (isList) return value.flatMap((item) => repliesIn(item, read));
  return [read(solutionText('response', value))];
}

export function isReplyList(data: unknown): data is string[] {
  const isTexts = Array.isArray(data) && data.every((it) => typeof it === 'string');
  return isTexts && data.slice(0, 50).some((text) => thinks(replyInText(text)));
}

/** A file that is or wraps a list, and yet holds one reply: as its row. */
export function asOneRow(data: unknown): unknown {
  if (oneTurn(data)) return { messages: data };
  if (isRecord(data) && Object.values(data).filter(oneTurn).length === 1) return data;
  if (isThinkingBlocks(data)) return { content: data };
  const isRowList = Array.isArray(data) && data.some((it) => it?.problem ?? it?.question);
  if (isFigureList(data) && !isRowList) return { sentences: data };
  return joinStream(data) ?? (savedReplies(data) && data);
}
