import { asText } from '@/lib/formats/text/parse-json';
import { fieldsOf, firstFigure, firstText, millisecondsBetween, type Fields } from '../fields';
import { messageText, type ChatMessage } from '../message';
import { readParts, said } from '../read-part';
import { readUsage } from '../usage';
import { isCompaction, isSaid } from './lines';

const PROGRAM = 'Claude Code';
const BY_PROGRAM = /^\s*<(command-(name|message)|local-command-|bash-std|task-notification)/;
const CAVEAT = /^(<local-command-caveat>|Caveat: )/;
const TERMINAL_CODE = /\p{Cc}\[[\d;?]{0,30}[a-z]/giu;

/** A thread's messages, with a reply's lines joined, and the milliseconds that its turns took. */
export function readThread(lines: Fields[]): { messages: ChatMessage[]; duration?: number } {
  const messages: ChatMessage[] = [];
  /** For each line, the index of the message that it stands for, or -1 before the first. */
  const indexOf = new Map<unknown, number>();
  const calledAt = new Map<unknown, unknown>();
  const isLinked = lines.some((line) => isSaid(line) && line.parentUuid);
  let reply: { id: unknown; message: ChatMessage; asked: unknown } | undefined;
  let lastSpoken = -1;
  let time: unknown;
  let duration: number | undefined;
  for (const line of lines) {
    const link = line.parentUuid ?? line.logicalParentUuid;
    const message = messageOf(line);
    const isPrompt = message?.role === 'user';
    const startsAgain = isPrompt && isLinked && line.parentUuid === null;
    // A parent may be missing from the file. The line then follows the one before it.
    const parent = startsAgain ? -1 : (indexOf.get(link ?? NaN) ?? messages.length - 1);
    indexOf.set(line.uuid, parent);
    if (!message) continue;
    const { id } = fieldsOf(line.message);
    if (message.role === 'assistant' && id !== undefined && id === reply?.id) {
      addTo(reply.message, message);
    } else {
      // Results and the program's own notes hang off a reply in any order, and make no branch.
      if (parent < lastSpoken && message.role !== 'tool') message.after = messages[parent] ?? null;
      messages.push(message);
      if (message.role === 'assistant') reply = { id, message, asked: time };
      if (isPrompt) reply = undefined;
      if (isPrompt || message.role === 'assistant' || message.after !== undefined)
        lastSpoken = messages.length - 1;
    }
    if (message.role !== 'tool')
      indexOf.set(line.uuid, message.role === 'assistant' ? lastSpoken : messages.length - 1);
    for (const part of message.parts) {
      if (part.type === 'call') calledAt.set(part.id, line.timestamp);
      if (part.type === 'result')
        part.duration = millisecondsBetween(calledAt.get(part.id), line.timestamp);
    }
    if (message.usage && reply) {
      reply.message.duration =
        firstFigure(line.durationMs) ?? millisecondsBetween(reply.asked, line.timestamp);
    }
    // The wait for a person's next message is no work.
    const took =
      message.role === 'assistant' || message.role === 'tool'
        ? millisecondsBetween(time, line.timestamp)
        : undefined;
    if (took !== undefined) duration = (duration ?? 0) + took;
    time = line.timestamp ?? time;
  }
  return { messages, duration };
}

/** Each line of a reply repeats its usage, and the last has the whole count. */
function addTo(reply: ChatMessage, more: ChatMessage): void {
  const known = new Set(reply.parts.map(asText));
  reply.parts.push(...more.parts.filter((part) => !known.has(asText(part))));
  if ((more.usage?.outputTokens ?? -1) >= (reply.usage?.outputTokens ?? 0))
    reply.usage = more.usage;
}

function messageOf(line: Fields): ChatMessage | undefined {
  if (isCompaction(line)) {
    return {
      role: 'system',
      name: PROGRAM,
      parts: said('text', firstText(line.content) ?? 'Conversation compacted'),
    };
  }
  if (!isSaid(line)) return undefined;
  const { content, model, usage } = fieldsOf(line.message);
  const parts = readParts(content).map((part) =>
    part.type === 'call' ? part : { ...part, text: part.text.replace(TERMINAL_CODE, '') },
  );
  const text = messageText({ parts });
  if (line.type === 'assistant') {
    if (line.isApiErrorMessage) return { role: 'assistant', parts, error: text || 'error' };
    if (model === '<synthetic>') return { role: 'system', name: PROGRAM, parts };
    const used = { ...readUsage(usage), model: firstText(model), cost: firstFigure(line.costUSD) };
    return { role: 'assistant', parts, usage: used };
  }
  if (parts.length === 0 || (line.isMeta && CAVEAT.test(text))) return undefined;
  if (parts.every(({ type }) => type === 'result')) return { role: 'tool', parts };
  const isProgram = line.isMeta || line.isCompactSummary || BY_PROGRAM.test(text);
  return isProgram ? { role: 'system', name: PROGRAM, parts } : { role: 'user', parts };
}
