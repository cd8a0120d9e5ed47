import { say, type Birth, type Draft, type Phrase } from '@/lib/core';
import { asText } from '@/lib/formats/text/parse-json';
import { observationOf } from '../agents/drafts';
import type { ToolCallPart } from '../agents/message';
import {
  TraceConversations,
  pointAt,
  tipsOf,
  type RequestHistory,
  type ConversationPoint,
} from './conversations';
import { withAdvice } from './overview';
import { ancestorsOf, type SpanNode, type SpanTree } from './span-tree';
import { messagesOf, repliesOf, resultOf, type SpanWork } from './span-work';
import { NO_RESULT, openAction, type DrawnToolCall } from './tool-calls';
import type { TraceLog } from './trace-log';

/** What a model's tokens cost, per million, where the person has set a price. */
export type PriceOf = (model: string) => { input: number; output: number } | undefined;

/** Of tools inside tools, whose actions are drawn by recursion. */
const DEEPEST = 100;

/** Draws the spans that tell the story: calls to models and tools, and errors. */
export class SpanSteps {
  /** The model call that ended last, outside any tool. */
  lastReply?: { point: ConversationPoint; end: number };
  /** For each span that lacked its content: how to switch that on. */
  private readonly lacking = new Map<SpanNode, Phrase | undefined>();
  private readonly conversations: TraceConversations;
  private nesting = 0;

  constructor(
    private readonly log: TraceLog,
    private readonly spans: SpanTree,
    private readonly priceOf: PriceOf,
  ) {
    this.conversations = new TraceConversations(log);
  }

  get advice(): Phrase | undefined {
    return this.lacking.values().next().value;
  }

  /** Whether the reply that a span belongs under has not come yet. */
  lacksCaller(node: SpanNode, looksUp = true): boolean {
    const { steps, inside, related } = this.spans.before(node);
    const work = node.work!;
    if (looksUp && inside?.work && !inside.call && this.lacksCaller(inside, false)) return true;
    if (node.role === 'tool') {
      if (steps.some(({ silent }) => silent)) return false;
      const wanted = callOf(work);
      return wanted.id !== undefined && !node.call && !this.callFor(wanted);
    }
    const isAwaited = steps.some(({ point }) =>
      point.calls.some((it) => it.observation === undefined),
    );
    return work.endsLate === true && !related && steps.length > 0 && !isAwaited;
  }

  model(node: SpanNode): void {
    const { log, conversations } = this;
    const work = node.work!;
    const above = ancestorsOf(node);
    const scope = above.find(({ role }) => role === 'tool');
    // Two instrumentations may record one call, one inside the other, and either may lack content.
    const outer = above.find(({ role }) => role !== 'other');
    const told = !work.replies && outer?.role === 'model' && outer.work ? outer.work : work;
    const usage = this.usageOf(work);
    if (!this.takesOver(above, usage)) return;
    const agent = work.agent ?? above.find((it) => it.agent || it === scope)?.agent;
    const lead = (prompt: string): ConversationPoint => this.lead(node, prompt);
    const born = log.nextId;
    const asked = conversations.ask(messagesOf(told.prompt), {
      lead,
      scope,
      agent,
      start: node.start,
    });
    const first = { usage, duration: work.duration, error: work.error, facts: factsOf(work) };
    const [reply, ...others] = repliesOf(told);
    let point = asked.point;
    if (reply) {
      const known = conversations.replyTo(asked, reply);
      if (known?.writer && isEcho(known.writer, work)) return;
      point = known && !known.writer ? known : conversations.answered(asked, reply, first, agent);
      if (point === known) this.fillIn(asked, known, reply.parts, first);
      point.writer = { name: work.span.name, start: node.start, end: node.end };
      node.counted = point.first;
      for (const choice of others) conversations.answered(asked, choice, {}, agent);
    } else {
      const speaker = { role: 'assistant', name: agent } as const;
      const remark = work.error ? undefined : this.notRecorded(node);
      const text = work.error ?? `[reply of ${work.model ?? work.span.name}, not recorded]`;
      node.counted = log.draw(tipsOf(point), { kind: 'message', text, speaker, remark, ...first });
      // What follows a failed call is another try, and stands beside it.
      if (!work.error) point = pointAt([(point.blank = node.counted)]);
    }
    this.spans.place({ node, point, silent: !reply && !work.error });
    if (!scope && node.end >= (this.lastReply?.end ?? 0)) {
      this.lastReply = { point: reply ? point : pointAt([node.counted!]), end: node.end };
    }
    const top = above.at(-1);
    if (agent || scope || !top || top.role) return;
    for (let id = born; id < log.nextId; id++) (top.unnamed ??= []).push(id);
  }

  name(id: number, name: string): void {
    const { speaker } = this.log.thought(id);
    const lacks = speaker?.role === 'assistant' && !speaker.name;
    if (lacks) this.log.amend({ node: id, speaker: { ...speaker, name } });
  }

  /** A span that wraps one model call may have the tokens that the call's own span lacks. */
  wrapper({ work, models, lane = [] }: SpanNode): void {
    const inner = lane.find(({ node }) => node.role === 'model')?.node.counted;
    const usage = this.usageOf(work!);
    if (models !== 1 || inner === undefined || !isMetered(usage)) return;
    if (!isMetered(this.log.thought(inner).usage)) this.log.amend({ node: inner, usage });
  }

  tool(node: SpanNode): void {
    const work = node.work!;
    // One call may be recorded twice, as by a framework and by the MCP client inside it.
    const outer = ancestorsOf(node).find(({ role }) => role !== 'other');
    const inner =
      node.models > 0 ? undefined : node.lane?.find((it) => it.node.tool === node.tool)?.node.call;
    if (outer?.role === 'tool' && outer.tool === node.tool && outer.models === 0) return;
    const call = inner ?? this.actionFor(node);
    const result = resultOf(work);
    const draft: Draft = { ...observationOf({ ...result, name: call.name }), facts: factsOf(work) };
    const { error, input, output } = work;
    if (output === undefined) draft.text = error ?? NO_RESULT;
    if (error) Object.assign(draft, { error, text: draft.text || error, remark: undefined });
    else if ((input ?? output ?? call.observation) === undefined)
      draft.remark = this.notRecorded(node);
    const shown = call.observation === undefined ? undefined : this.log.thought(call.observation);
    if (shown && (inner || shown.facts === undefined)) {
      const { duration, error, facts } = draft;
      this.log.amend({ node: shown.id, duration, error, facts });
    } else {
      const refs = node.lane?.at(-1) && tipsOf(node.lane.at(-1)!.point);
      call.observation = this.log.draw([call.action], refs ? { ...draft, refs } : draft);
    }
    this.spans.place({ node, point: call.point ?? { last: [], calls: [call] } });
  }

  /** Any other span that failed, where no span inside it did. */
  failure(node: SpanNode): void {
    const work = node.work!;
    const { span, error, duration } = work;
    const tips = tipsOf(this.lead(node, ''));
    this.log.draw(tips, {
      kind: 'step',
      text: `${span.name}: ${error}`,
      error,
      duration,
      facts: factsOf(work),
    });
  }

  private callFor(wanted: ToolCallPart): DrawnToolCall | undefined {
    const { calls } = this.conversations;
    const tried = calls.withId(wanted.id);
    const failed = tried?.observation !== undefined && this.log.thought(tried.observation).error;
    return calls.awaiting(wanted) ?? (failed && tried.name === wanted.name ? tried : undefined);
  }

  private actionFor(node: SpanNode): DrawnToolCall {
    if (node.call) return node.call;
    const wanted = node.work
      ? callOf(node.work)
      : { type: 'call' as const, name: node.tool ?? '?' };
    const draw = (): number => {
      const tips = tipsOf(this.lead(node, ''));
      const beside = this.log.thought(tips[0]).children.at(-1);
      const parallel = beside !== undefined && this.log.thought(beside).kind === 'action';
      const speaker = { role: 'assistant', name: node.agent } as const;
      return this.log.draw(tips, { ...openAction(wanted, parallel), speaker });
    };
    // Spans that name each other as parents would otherwise each be drawn again and again.
    node.call = { name: wanted.name, form: '', action: 0 };
    this.nesting += 1;
    node.call = this.callFor(wanted) ?? this.conversations.calls.add(wanted, draw());
    this.nesting -= 1;
    node.call.ran = true;
    return node.call;
  }

  /** Where a span goes that continues no conversation. */
  private lead(node: SpanNode, prompt: string): ConversationPoint {
    const { steps, inside, related } = this.spans.before(node);
    if (inside) return pointAt([this.nesting < DEEPEST ? this.actionFor(inside).action : 0]);
    // A sub-agent's spans come before that of the tool which started it.
    const open = steps.flatMap(({ point }) =>
      point.calls.filter((it) => it.observation === undefined),
    );
    const starter = related ? undefined : this.conversations.calls.startedWith(prompt);
    if (starter && (steps.length === 0 || open.includes(starter))) return pointAt([starter.action]);
    if (!related && open.length > 0) return pointAt(open.map(({ action }) => action));
    for (const step of steps) step.followed = true;
    const tips = new Set(steps.flatMap(({ point }) => tipsOf(point)));
    return pointAt(tips.size > 0 ? [...tips].sort((a, b) => a - b) : [0]);
  }

  /** Usage is counted in the innermost span that has it. Gives false if an outer one keeps it. */
  private takesOver(above: SpanNode[], usage: Birth['usage']): boolean {
    const outer = above.find((it) => it.counted !== undefined && (it.wraps || it.role === 'agent'));
    if (outer?.counted === undefined) return true;
    const shown = this.log.thought(outer.counted);
    if (outer.role === 'model' && isMetered(shown.usage) && !isMetered(usage)) return false;
    this.log.amend({ node: shown.id, usage: null, duration: null, remark: null });
    this.lacking.delete(outer);
    if (this.lastReply?.end === outer.end) this.lastReply = undefined;
    this.log.flush();
    const placed = outer.parent?.lane?.find(({ node }) => node === outer);
    if (placed) placed.point.writer = undefined;
    outer.counted = undefined;
    return true;
  }

  /** A reply was drawn from a later request's history, and now its own span has come. */
  private fillIn(
    asked: RequestHistory,
    reply: ConversationPoint,
    parts: { type: string; text?: string }[],
    first: Partial<Draft>,
  ): void {
    const { speaker, kind } = this.log.thought(reply.first!);
    this.log.amend({ node: reply.first!, ...first });
    const text = parts.find(({ type }) => type === 'thinking')?.text;
    if (text && kind !== 'thought')
      this.log.draw(tipsOf(asked.point), { kind: 'thought', text, speaker });
  }

  private usageOf(work: SpanWork): Birth['usage'] {
    const { requested, model = requested } = work;
    let { cost } = work;
    const [inputTokens, outputTokens] = [work.inputTokens, work.outputTokens].map(
      (it) => it && Math.round(it),
    );
    const price = (model && this.priceOf(model)) || (requested && this.priceOf(requested));
    if (price && inputTokens !== undefined && outputTokens !== undefined) {
      cost ??= (inputTokens * price.input + outputTokens * price.output) / 1e6;
    }
    return { model, inputTokens, outputTokens, cost };
  }

  private notRecorded(node: SpanNode): Phrase {
    const { advice } = node.work!;
    const isFirst = this.lacking.set(node, advice).size === 1;
    return withAdvice(isFirst ? advice : undefined);
  }
}

export function callOf(work: SpanWork): ToolCallPart {
  const { callId, tool, input, span } = work;
  const given = input === undefined || input === null ? undefined : asText(input);
  return {
    type: 'call',
    id: callId ?? resultOf(work).id,
    name: tool ?? span.name,
    arguments: given,
  };
}

export function isMetered(usage: Birth['usage']): boolean {
  return usage?.inputTokens !== undefined || usage?.outputTokens !== undefined;
}

/** Whether two spans of different names, one within the other's time, gave the same reply. */
function isEcho(writer: NonNullable<ConversationPoint['writer']>, { span }: SpanWork): boolean {
  const nested = (writer.start - span.start) * (writer.end - span.end) <= 0;
  return nested && writer.name !== span.name;
}

export function factsOf({ span }: SpanWork): NonNullable<Draft['facts']> {
  return [{ label: say('Span', '跨度'), value: `${span.name} · ${span.spanId}` }];
}
