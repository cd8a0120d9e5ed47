import { fingerprint, type Draft } from '@/lib/core';
import { observationOf, stepsOf } from '../agents/drafts';
import { isCall, messageText, type ChatMessage, type ToolResult } from '../agents/message';
import { NO_RESULT, openAction, sameForm, ToolCalls, type DrawnToolCall } from './tool-calls';
import type { TraceLog } from './trace-log';

/** How many of the latest replies are looked for inside a prompt that words them anew. */
const RECENT = 20;
/** A shorter text may stand inside another by chance. */
const DISTINCT_LENGTH = 24;
const OBSERVED = /^\s*Observation:\s*/;

/** A place in a conversation, where the next message goes. */
export interface ConversationPoint {
  /** The thoughts that lead here, unless it has calls: then their results do. */
  last: number[];
  calls: DrawnToolCall[];
  /** For a reply: its first thought, and the span that wrote it, unless it is only known as history. */
  first?: number;
  writer?: { name: string; start: number; end: number };
  /** The thought for a reply from here that its span left out. A later history may tell it. */
  blank?: number;
  /** The tool span in which a conversation was opened. */
  scope?: object;
}

export function tipsOf({ last, calls }: ConversationPoint): number[] {
  return calls.length > 0 ? calls.map((it) => it.observation ?? it.action) : last;
}

export function pointAt(last: number[]): ConversationPoint {
  return { last, calls: [] };
}

/** Where a request's history has led, and the fingerprint of that history. */
export interface RequestHistory {
  point: ConversationPoint;
  key: number;
  /** The text of its last message. */
  prompt: string;
}

export interface ConversationStart {
  /** Where a conversation goes that continues no other. */
  lead(prompt: string): ConversationPoint;
  scope?: object;
  start: number;
  agent?: string;
}

/** The last message of a request that is drawn already, and how far all before it are too. */
interface Known {
  point: ConversationPoint;
  index: number;
  alike: number;
}

/** Every conversation of a trace. Each request repeats its history, and that is drawn once. */
export class TraceConversations {
  readonly calls = new ToolCalls();
  /** By the fingerprint of all the messages up to there, and of a reply by itself. */
  private readonly histories = new Map<number, ConversationPoint>();
  private readonly replies = new Map<number, ConversationPoint>();
  private readonly said = new Set<number>();
  private readonly recent: { prompt: string; text: string; point: ConversationPoint }[] = [];

  constructor(private readonly log: TraceLog) {}

  /** Draws what is new in a request. */
  ask(messages: ChatMessage[], opening: ConversationStart): RequestHistory {
    let key = 0;
    const keys = messages.map((it) => (key = isResults(it) ? key : fingerprint(idOf(it), key)));
    const last = messages.at(-1);
    const prompt = last ? messageText(last) : '';
    const known = this.find(messages, keys, opening);
    const grown = !known && last?.role === 'user' ? this.grownFrom(prompt) : undefined;
    let point = known?.point ?? grown?.point ?? opening.lead(prompt);
    let isOpening = !known;
    const asker = messages.some(({ role }) => role === 'assistant') ? 'history' : 'prompt';
    const mayAsk = !grown && !(opening.scope && this.log.hasQuestion);
    // The first request may come after a later one, and only now tell how early its question was.
    const question = known && asker === 'prompt' && messages.find(({ role }) => role === 'user');
    if (question && mayAsk && this.log.wouldAsk(opening.start)) {
      this.log.offerQuestion(messageText(question), opening.start, 'span');
    }
    for (const index of unseen(messages, known)) {
      const message = messages[index];
      const isPast = known !== undefined && index <= known.index;
      if (message.role === 'assistant') {
        isOpening = false;
        point = this.reply(point, message, {}, opening.agent);
      } else {
        if (!isPast) point = resultsOf(message).reduce((at, it) => this.answer(at, it), point);
        const text = grown && message === last ? grown.rest : messageText(message);
        // An agent that has no tool role gives a result as the user's next message.
        const isResult = point.calls.length === 1 && !point.calls[0].told && OBSERVED.test(text);
        if (isResult) this.answer(point, { type: 'result', text: text.replace(OBSERVED, '') });
        const isQuestion = isOpening && mayAsk && message.role === 'user' && text !== '';
        const atRoot = isQuestion && this.log.offerQuestion(text, opening.start, asker);
        // A person may say the same thing twice, but what frames a request is shown once.
        const frames = isPast || isOpening || message.role === 'system';
        if ((this.isNew(text.trim()) || !frames) && !atRoot && !isResult && text !== '') {
          const [{ draft }] = stepsOf({ ...message, parts: [{ type: 'text', text }] });
          point = pointAt([this.log.draw(tipsOf(point), draft)]);
        }
      }
      if (isOpening) point.scope = opening.scope;
      if (!isPast && !isResults(message)) this.histories.set(keys[index], point);
    }
    return { point, key, prompt };
  }

  /** The reply that a request is already known to have had. */
  replyTo({ key }: RequestHistory, message: ChatMessage): ConversationPoint | undefined {
    return this.histories.get(fingerprint(idOf(message), key));
  }

  /** Draws a model's reply to a request. `first` is laid over its first thought. */
  answered(
    asked: RequestHistory,
    message: ChatMessage,
    first: Partial<Draft>,
    agent?: string,
  ): ConversationPoint {
    const point = this.reply(asked.point, message, first, agent);
    this.histories.set(fingerprint(idOf(message), asked.key), point);
    this.recent.unshift({ prompt: asked.prompt, text: messageText(message).trim(), point });
    this.recent.splice(RECENT);
    return point;
  }

  private isNew(text: string): boolean {
    const { size } = this.said;
    return this.said.add(fingerprint(text)).size > size;
  }

  private find(
    messages: ChatMessage[],
    keys: number[],
    { scope }: ConversationStart,
  ): Known | undefined {
    let alike = keys.findLastIndex((key) => this.histories.has(key));
    while (alike >= 0 && isResults(messages[alike])) alike -= 1;
    const point = this.histories.get(keys[alike]);
    // A history that was trimmed or reworded is known again by a reply in it.
    for (let index = messages.length - 1; index > alike; index--) {
      const reply = messages[index].role === 'assistant' && this.replyLike(messages[index]);
      if (reply && reply.first! > (point?.last[0] ?? 0)) return { point: reply, index, alike };
    }
    if (!point) return undefined;
    const goesOn = messages.slice(0, alike + 2).some(({ role }) => role === 'assistant');
    const isRetry = alike === messages.length - 1 && (!scope || point.scope === scope);
    return goesOn || isRetry ? { point, index: alike, alike } : undefined;
  }

  private replyLike(message: ChatMessage): ConversationPoint | undefined {
    const same =
      this.replies.get(fingerprint(idOf(message))) ??
      this.replies.get(fingerprint(formOf(message)));
    if (same) return same;
    const { id, name } = message.parts.find(isCall) ?? {};
    const text = messageText(message);
    return this.recent.find(({ text: own, point: { calls } }) => {
      if (id !== undefined) return calls.some((it) => it.id === id && it.name === name && !it.form);
      const ids = calls.flatMap((it) => (it.id && it.id.length >= DISTINCT_LENGTH ? it.id : []));
      return (
        (own.length >= DISTINCT_LENGTH && text.includes(own)) || ids.some((it) => text.includes(it))
      );
    })?.point;
  }

  /** A scratchpad is one prompt that grows by each reply and what came of it. */
  private grownFrom(prompt: string): { point: ConversationPoint; rest: string } | undefined {
    for (const { prompt: before, text, point } of this.recent) {
      if (before.length < DISTINCT_LENGTH || text === '' || !prompt.startsWith(before)) continue;
      const added = prompt.slice(before.length).trimStart();
      if (added.startsWith(text)) return { point, rest: added.slice(text.length).trim() };
    }
    return undefined;
  }

  private reply(
    from: ConversationPoint,
    message: ChatMessage,
    first: Partial<Draft>,
    agent?: string,
  ): ConversationPoint {
    const name = message.name ?? agent;
    const speaker = { role: 'assistant', ...(name && { name }) } as const;
    const words = message.parts.filter(({ type }) => type === 'text' || type === 'thinking');
    const point = pointAt(tipsOf(from));
    const draw = (draft: Draft): number => {
      const id = this.log.draw(
        point.last,
        point.first === undefined ? { ...draft, ...first } : draft,
      );
      point.first ??= id;
      return id;
    };
    const blank = first.usage ? undefined : from.blank;
    if (blank === undefined) {
      const steps = stepsOf({ role: 'assistant', name, parts: words });
      for (const { draft } of steps) point.last = [draw(draft)];
    } else {
      from.blank = undefined;
      point.last = [(point.first = blank)];
      this.log.amend({ node: blank, text: messageText(message), remark: null });
    }
    for (const part of message.parts.filter(isCall)) {
      const ran = this.calls.ranEarly(part);
      const action = { ...openAction(part, point.calls.length > 0), speaker };
      point.calls.push(ran ?? this.calls.add(part, draw(action)));
      point.calls.at(-1)!.point = point;
      if (part.result) this.answer(point, { ...part.result, id: part.id });
    }
    for (const result of resultsOf(message)) this.answer(point, result);
    if (point.first === undefined) {
      point.first = point.calls[0]?.action ?? draw({ kind: 'message', text: '', speaker });
      if (point.calls[0] && first.usage) this.log.amend({ node: point.first, ...first });
    }
    this.replies.set(fingerprint(idOf(message)), point).set(fingerprint(formOf(message)), point);
    return point;
  }

  /** Gives a call the result that a history holds, unless its own span has. */
  private answer(point: ConversationPoint, result: ToolResult): ConversationPoint {
    const { calls } = point;
    const call =
      calls.find(({ id }) => id !== undefined && id === result.id) ??
      calls.find((it) => !it.told && it.name === (result.name ?? it.name)) ??
      this.calls.withId(result.id);
    if (!call && calls.length > 0 && result.id === undefined) return point;
    const draft = observationOf({ ...result, name: call?.name ?? result.name });
    if (!call && !this.isNew(`${result.id}\n${result.text}`)) return point;
    if (!call) return pointAt([this.log.draw(tipsOf(point), draft)]);
    call.told = true;
    if (call.observation === undefined) call.observation = this.log.draw([call.action], draft);
    else if (this.log.thought(call.observation).text === NO_RESULT) {
      this.log.amend({ node: call.observation, text: draft.text, remark: null });
    }
    return point;
  }
}

/** The messages that may be new, in the order to draw them: a known reply's results come first. */
function unseen(messages: ChatMessage[], known?: Known): number[] {
  const range = (from: number, to: number): number[] =>
    Array.from({ length: to - from }, (_, offset) => from + offset);
  if (!known) return range(0, messages.length);
  let next = known.index + 1;
  while (next < messages.length && isResults(messages[next])) next += 1;
  const changed = range(known.alike + 1, known.index + 1).filter(
    (at) => messages[at].role !== 'assistant',
  );
  return [...range(known.index + 1, next), ...changed, ...range(next, messages.length)];
}

function resultsOf({ parts }: ChatMessage): ToolResult[] {
  return parts.filter((part) => part.type === 'result');
}

function isResults({ parts }: ChatMessage): boolean {
  return parts.every(({ type }) => type === 'result');
}

/** What a message is known by. A history may drop a reply's thinking, or the text beside its calls. */
function formOf(message: ChatMessage): string {
  const calls = message.parts.filter(isCall).map((it) => `${it.name} ${sameForm(it.arguments)}`);
  return `${message.role}\n${calls.length > 0 ? calls.join('\n') : messageText(message).trim()}`;
}

function idOf(message: ChatMessage): string {
  return formOf(message) + message.parts.filter(isCall).map(({ id }) => `\n${id}`);
}
