import { completeSpec, recordedSpending, say, type RunSpec, type Span } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import { UNKNOWN } from '@/lib/formats/unknown';
import { OTLP_FORMAT, OtelOverview } from './overview';
import { drawPlainSpans } from './plain-spans';
import { ancestorsOf, SpanTree, type SpanNode } from './span-tree';
import { spanText, workOf, type SpanWork } from './span-work';
import { callOf, isMetered, SpanSteps, type PriceOf } from './steps';
import { TraceEnding } from './trace-ending';
import { TraceLog } from './trace-log';

const ENDS = say('The spans end here.', '跨度到此为止。');
/** Each is looked at again with every delivery, so beyond this the oldest stop waiting. */
const MOST_HELD = 200;

/**
 * One trace as a run. Spans may come in any order and more than once. One that cannot be placed yet
 * is held, until what it needs comes or `waited` gives up. The same calls always give the same log.
 */
export class OtelTrace {
  readonly log = new TraceLog();
  private readonly spans = new SpanTree();
  private readonly steps: SpanSteps;
  private readonly overview: OtelOverview;
  private readonly ending: TraceEnding;
  private held: SpanNode[] = [];
  /** Until there is a call to a model or a tool: the other spans, which may be all that there is. */
  private undrawn: SpanNode[] | null = [];

  /** `opening` is the first spans to come. They only give the root its first words. */
  constructor(opening: Span[], priceOf: PriceOf) {
    const { log } = this;
    const first = opening.reduce((earliest, it) => (it.start < earliest.start ? it : earliest));
    this.steps = new SpanSteps(log, this.spans, priceOf);
    this.overview = new OtelOverview(first.traceId);
    this.ending = new TraceEnding(log, this.overview);
    log.now = first.start;
    log.add({
      type: 'config',
      spec: this.spec(first.name),
      root: { id: 0, parents: [], kind: 'problem', text: first.name || first.traceId },
      source: { format: OTLP_FORMAT, label: first.traceId },
    });
  }

  get name(): string {
    return excerpt(this.log.thought(0).text, 80);
  }

  /** What it holds spans back for: a streamed reply, which takes as long as its tools, or any other. */
  get awaits(): 'reply' | 'spans' | undefined {
    const isStreamed = this.held.some(({ role, work }) => role !== 'agent' && work?.endsLate);
    if (isStreamed && !this.overview.hasRoot) return 'reply';
    return this.held.length > 0 || this.undrawn?.length ? 'spans' : undefined;
  }

  /** Gives the spans that were new. */
  receive(spans: Span[]): Span[] {
    const nodes: SpanNode[] = [];
    const fresh = spans.filter(
      (span) => !this.spans.has(span.spanId) && nodes.push(this.note(span)),
    );
    if (fresh.length === 0) return fresh;
    const isNews = (this.overview.model ?? UNKNOWN) !== this.log.tree.spec.model;
    if (isNews) this.log.add({ type: 'config', spec: this.spec() });
    for (const node of nodes) this.ask(node);
    this.drawAll([...this.held.splice(0), ...nodes], false);
    // A later request's history may have told of a call that was held in this same pass.
    this.drawAll(this.held.splice(0), false);
    this.drawAll(this.held.splice(0, this.held.length - MOST_HELD), true);
    // Nothing in a whole trace of plain spans says that a model call is still to come.
    const isPlain = this.overview.hasRoot && this.undrawn?.every(({ work }) => work?.plain);
    if (isPlain) drawPlainSpans(this.log, this.undrawn!.splice(0));
    this.rest();
    return fresh;
  }

  /** Nothing came in time: draws what was held, or else ends a trace that has no root. */
  waited(): void {
    if (!this.awaits) return void (this.log.tree.end ?? this.end());
    this.drawAll(this.held.splice(0), true);
    drawPlainSpans(this.log, this.undrawn?.splice(0) ?? []);
    this.rest();
  }

  private note(span: Span): SpanNode {
    const work = workOf(span);
    const node = this.spans.add(work);
    this.overview.add(node, work);
    return node;
  }

  /** What a span that holds others can tell before any is drawn: the question, and whose steps they are. */
  private ask(node: SpanNode): void {
    const { log } = this;
    const work = node.work!;
    const above = ancestorsOf(node);
    const mayAsk = work.role === 'agent' || work.role === 'other';
    if (mayAsk && log.wouldAsk(node.start) && !above.some(({ role }) => role === 'tool')) {
      const question = spanText(work, 'user');
      if (question) log.offerQuestion(question, node.start, 'span');
    }
    const unnamed = node.unnamed?.splice(0) ?? [];
    const next = [node, ...above].find((it) => it.agent || !it.role || it.role === 'tool');
    for (const id of unnamed) {
      if (next && !next.role) (next.unnamed ??= []).push(id);
      else if (next?.agent && next.role !== 'tool') this.steps.name(id, next.agent);
    }
  }

  private drawAll(nodes: SpanNode[], force: boolean): void {
    // A span that holds others comes after them, as it does when each is sent as it ends.
    const timeOf = (it: SpanNode): number =>
      (it.role === 'model' ? it.wraps : it.models > 0 || it.hasTool || it.role === 'agent')
        ? it.end + 0.5
        : it.start;
    for (const node of nodes.sort((a, b) => timeOf(a) - timeOf(b) || b.start - a.start)) {
      this.log.now = node.end;
      const isDone = this.draw(node, force);
      if (isDone) node.work = undefined;
    }
  }

  private draw(node: SpanNode, force: boolean): boolean {
    const { steps } = this;
    const work = node.work!;
    const standsIn =
      work.role === 'agent' && node.models === 0 && !node.hasTool && this.asCall(work);
    if (work.role === 'tool' || (work.role === 'model' && !node.wraps) || standsIn) {
      if (!force && (standsIn || steps.lacksCaller(node))) return !this.held.push(node);
      this.startStory();
      if (standsIn) for (const above of ancestorsOf(node)) above.models += 1;
      if (work.role === 'model') this.drawPassedTools(node);
      if (work.role === 'tool') steps.tool(node);
      else steps.model(node);
      return true;
    }
    if (this.undrawn) return !this.undrawn.push(node);
    steps.wrapper(node);
    if (work.error && !node.hasError) steps.failure(node);
    return true;
  }

  /** A tool that the next request does not tell of was called by the program, and no reply will come for it. */
  private drawPassedTools({ start, work }: SpanNode): void {
    if (this.held.length === 0) return;
    const history = JSON.stringify(work!.prompt ?? []);
    const isPassed = (it: SpanNode): boolean =>
      it.role === 'tool' &&
      it.end <= start &&
      !history.includes(JSON.stringify(callOf(it.work!).id));
    const passed = new Set(this.held.filter(isPassed));
    this.held = this.held.filter((it) => !passed.has(it));
    this.drawAll([...passed], true);
  }

  /** An agent that shows no calls of its own, such as a hosted one, is drawn as one call. */
  private asCall(work: SpanWork): boolean {
    const [question, answer] = [spanText(work, 'user'), spanText(work, 'assistant')];
    if (question) work.prompt ??= [{ role: 'user', content: question }];
    if (answer) work.replies ??= [{ role: 'assistant', content: answer }];
    return work.replies !== undefined || isMetered(work);
  }

  private startStory(): void {
    const passed = this.undrawn ?? [];
    this.undrawn = null;
    this.drawAll(passed, true);
  }

  private rest(): void {
    const { log, overview } = this;
    const name = overview.top?.name;
    if (name && !log.hasQuestion && name !== log.thought(0).text)
      log.amend({ node: 0, text: name });
    if (overview.hasRoot && !this.awaits) return this.end();
    log.flush();
  }

  private end(): void {
    const { log, overview, steps } = this;
    const { top } = overview;
    const own = recordedSpending({ ...log.tree, source: null });
    const covers = top && top.node.models >= (own.calls ?? 0) && isMetered(top.usage);
    const usage = covers && own.inputTokens === null ? top.usage : undefined;
    const source = overview.source(steps.advice, usage);
    const ending = this.ending.of(source, this.undrawn === null, steps.lastReply?.point);
    log.step('end', ENDS);
    log.add({ type: 'config', spec: this.spec(), source });
    log.add({ type: 'end', ...ending });
  }

  private spec(input = this.name): RunSpec {
    const model = this.overview.model ?? UNKNOWN;
    return completeSpec({ task: UNKNOWN, strategy: 'agent', input, model });
  }
}
