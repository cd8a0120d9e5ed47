import {
  deliveriesOf,
  emptyTally,
  fold,
  hasDelivery,
  isInputError,
  isPlainError,
  phraseOf,
  putDelivery,
  say,
} from '@/lib/core';
import type { Phrase, Run, Span } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { firstText } from '@/lib/formats/import/agents/fields';
import { byTrace } from '@/lib/formats/import/otel';
import type { SpanList } from '@/lib/formats/import/otel/span-list';
import type { PriceOf } from '@/lib/formats/import/otel/steps';
import { OtelTrace } from '@/lib/formats/import/otel/trace';
import { noticed, summarise } from '@/lib/runner';

/** How long a trace waits, by what it waits for. */
export const PATIENCE_MS = { spans: 2000, reply: 20_000, root: 60_000 } as const;

/** A document for each trace that has not ended: when its wait runs out. */
const WAITING = 'trace-wait';
const KEPT = { open: 5000, ended: 20 };
const ENDED_AT_ONCE = 200;

interface Wait {
  until: number;
  holds: boolean;
}

interface Kept {
  trace: OtelTrace;
  deliveries: number;
  createdAt: number;
}

/** Stores spans, and grows a run from each trace. The run's id is the trace's. */
export class TraceReceiver {
  /** Only a cache: the store has all that is needed to go on, in this process or another. */
  private readonly kept = { open: new Map<string, Kept>(), ended: new Map<string, Kept>() };

  private readonly priceOf: PriceOf = (model) =>
    this.workspace.environment.services.priceOf?.(model);

  constructor(private readonly workspace: Workspace) {}

  /** When it returns, the spans are stored. Those of a trace that cannot take them become faults. */
  receive(list: SpanList, now = Date.now()): void {
    this.change((changed) => {
      for (const spans of byTrace(list.spans)) {
        const id = spans[0].traceId;
        changed.push(id);
        const fault = this.tryToDeliver(id, spans, now);
        if (fault) list.fault(fault, spans.length);
      }
    });
  }

  /** Goes on with the traces whose wait has run out. */
  sweep(now = Date.now()): void {
    const { store } = this.workspace;
    const isDue = (wait: unknown): boolean =>
      ((wait as Wait | undefined)?.until ?? Infinity) <= now;
    const due = store.listDocuments(WAITING).filter(({ value }) => isDue(value));
    if (due.length === 0) return;
    this.change((changed) => {
      for (const { id } of due.slice(0, ENDED_AT_ONCE)) {
        // Another process may have heard more of it since the list was read.
        if (!isDue(store.getDocument(WAITING, id))) continue;
        store.deleteDocument(WAITING, id);
        changed.push(id);
        const run = store.getRun(id);
        const fault = run && this.tryToDeliver(id, [], now);
        if (fault) store.putRun({ ...run, status: 'ended', ...noticed(fault) });
      }
    });
  }

  private change(work: (changed: string[]) => void): void {
    const { store } = this.workspace;
    const changed: string[] = [];
    try {
      store.transaction(() => work(changed));
    } catch (error) {
      // After a rollback, what is in memory is ahead of the store.
      for (const id of changed) this.take(id);
      throw error;
    }
    for (const id of changed) this.workspace.announce(id);
  }

  /** A trace that cannot be drawn must not cost the others theirs. A failure of the store does. */
  private tryToDeliver(id: string, spans: Span[], now: number): Phrase | undefined {
    try {
      return void this.deliver(id, spans, now);
    } catch (error) {
      if (isPlainError(error) && !isInputError(error)) throw error;
      if (!isPlainError(error)) console.error(error);
      const { en, zh = en } = phraseOf(error);
      return say(`trace ${id}: ${en}`, `追踪 ${id}：${zh}`);
    }
  }

  /** With no spans, the trace's wait has run out. Nothing is written before the trace has taken them. */
  private deliver(id: string, spans: Span[], now: number): void {
    const { store } = this.workspace;
    const before = store.getRun(id);
    const kept = before ? this.resume(before) : this.begin(id, spans, now);
    const { trace } = kept;
    const named = trace.name;
    const fresh = trace.receive(spans);
    if (spans.length === 0) trace.waited();
    const { tree, events } = trace.log;
    if (fresh.length > 0 || spans.length === 0) {
      const service = (): string =>
        firstText(spans[0].resource['service.name']) ?? 'unknown_service';
      const identity = before ?? {
        ...{ id, mode: 'imported' as const, forkOf: null, createdAt: now },
        batch: this.workspace.batchNamed(service().slice(0, 200)).id,
      };
      const name = before && before.name !== named ? before.name : trace.name;
      const run = summarise({ ...identity, name }, tree, emptyTally());
      store.putRun(tree.end ? run : { ...run, status: 'running' });
      store.append(id, events.splice(0));
      putDelivery(store, id, kept.deliveries++, fresh);
      this.wait(id, trace, now);
    }
    const state = tree.end ? 'ended' : 'open';
    const cache = this.kept[state].set(id, kept);
    if (cache.size > KEPT[state]) cache.delete(cache.keys().next().value!);
  }

  private wait(id: string, { log, awaits }: OtelTrace, now: number): void {
    const { store } = this.workspace;
    if (log.tree.end && !awaits) return store.deleteDocument(WAITING, id);
    const earlier = store.getDocument(WAITING, id) as Wait | undefined;
    const until = now + PATIENCE_MS[awaits ?? 'root'];
    // Spans that keep coming must not keep one that is held from being drawn.
    const limit = awaits && earlier?.holds ? earlier.until : Infinity;
    store.putDocument(WAITING, id, { until: Math.min(until, limit), holds: awaits !== undefined });
  }

  private take(id: string): Kept | undefined {
    const kept = this.kept.open.get(id) ?? this.kept.ended.get(id);
    this.kept.open.delete(id);
    this.kept.ended.delete(id);
    return kept;
  }

  private begin(id: string, spans: Span[], now: number): Kept {
    this.take(id);
    return { trace: new OtelTrace(spans, this.priceOf), deliveries: 0, createdAt: now };
  }

  /** A trace that is not in memory is given its stored spans again, in the order that they came. */
  private resume({ id, createdAt }: Run): Kept {
    const { store } = this.workspace;
    const kept = this.take(id);
    if (kept?.createdAt === createdAt && !hasDelivery(store, id, kept.deliveries)) return kept;
    let trace: OtelTrace | undefined;
    let deliveries = 0;
    for (const spans of deliveriesOf(store, id)) {
      trace ??= new OtelTrace(spans, this.priceOf);
      if (spans.length === 0) trace.waited();
      else trace.receive(spans);
      trace.log.events.length = 0;
      deliveries += 1;
    }
    // The stored log has the prices of its day, and is what the run must go on from.
    trace!.log.goOnFrom(fold(store.read(id)));
    return { trace: trace!, deliveries, createdAt };
  }
}
