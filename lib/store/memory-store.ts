import type {
  Batch,
  CallRecord,
  CallRef,
  Json,
  Run,
  RunEvent,
  RunFilter,
  Stage,
  Store,
} from '@/lib/core';

/** A store that lasts as long as the process or the page. */
export class MemoryStore implements Store {
  private readonly runs = new Map<string, Run>();
  private readonly events = new Map<string, RunEvent[]>();
  private readonly calls = new Map<string, Map<string, CallRecord>>();
  private readonly batches = new Map<string, Batch>();
  private readonly documents = new Map<string, Map<string, Json>>();
  private readonly claimed = new Set<string>();
  /** While a transaction is open: how to take back each of its writes. */
  private undo: (() => void)[] | null = null;
  /** The runs, batches and documents that are staged, each with the list of its stage's undoing. */
  private readonly hidden = new Map<string, (() => void)[]>();
  private staging?: (() => void)[];
  private readonly revisions = new Map<string, number>();
  private changes = 0;

  transaction<T>(work: () => T): T {
    const outer = this.undo;
    const undo = (this.undo = outer ?? []);
    const start = undo.length;
    try {
      return work();
    } catch (error) {
      for (const takeBack of undo.splice(start).reverse()) takeBack();
      throw error;
    } finally {
      this.undo = outer;
    }
  }

  tryTransaction(work: () => void): void {
    this.transaction(work);
  }

  stage(): Stage {
    const undo: (() => void)[] = [];
    const reveal = (): void => {
      for (const [key, stage] of this.hidden) if (stage === undo) this.hidden.delete(key);
    };
    return {
      write: (work) => {
        const outer = this.staging;
        this.staging = undo;
        try {
          return this.transaction(work);
        } finally {
          this.staging = outer;
        }
      },
      publish: () => {
        for (const id of this.runs.keys())
          if (this.hidden.get(`run ${id}`) === undo) this.revise(id);
        reveal();
      },
      discard() {
        for (const remove of undo.splice(0)) remove();
        reveal();
      },
    };
  }

  /** Nothing waits for it here: a stage is removed as it is discarded. */
  async sweep(): Promise<void> {}

  revisionOf(batch: string | null): string {
    return String(this.revisions.get(batch ?? '') ?? '');
  }

  /** `id` is that of a batch, of a run, or of neither. */
  private revise(id: string): void {
    const batch = this.batches.has(id) ? id : this.runs.get(id)?.batch;
    if (batch !== undefined) this.write(this.revisions, batch ?? '', ++this.changes);
  }

  /** Call it before a row is first written. */
  private hide(table: string, id: string, remove: () => void): void {
    if (!this.staging) return;
    this.write(this.hidden, `${table} ${id}`, this.staging);
    this.staging.push(remove);
  }

  private shows(table: string, id: string): boolean {
    const stage = this.hidden.size > 0 && this.hidden.get(`${table} ${id}`);
    return !stage || stage === this.staging;
  }

  /** Sets a key, or removes it when the value is undefined. */
  private write<V>(map: Map<string, V>, key: string, value: V | undefined): void {
    const set = (to: V | undefined): unknown =>
      to === undefined ? map.delete(key) : map.set(key, to);
    const before = map.get(key);
    this.undo?.push(() => set(before));
    set(value);
  }

  private section<V>(map: Map<string, V>, key: string, empty: V): V {
    if (!map.has(key)) this.write(map, key, empty);
    return map.get(key) ?? empty;
  }

  putRun(run: Run): void {
    if (!this.runs.has(run.id)) this.hide('run', run.id, () => this.deleteRun(run.id));
    this.write(this.runs, run.id, run);
    this.revise(run.id);
  }

  getRun(id: string): Run | undefined {
    return this.shows('run', id) ? this.runs.get(id) : undefined;
  }

  listRuns(batch?: string): Run[] {
    const runs = [...this.runs.values()].filter(({ id }) => this.shows('run', id));
    return batch === undefined ? runs.reverse() : runs.filter((run) => run.batch === batch);
  }

  findRuns({ batch, task, forks, offset = 0, limit = Infinity }: RunFilter): Run[] {
    return this.listRuns(batch ?? undefined)
      .filter((run) => batch !== null || run.batch === null)
      .filter((run) => (task === undefined || run.task === task) && (!forks || run.forkOf))
      .slice(offset, offset + limit);
  }

  deleteRun(id: string): void {
    this.revise(id);
    this.write(this.runs, id, undefined);
    this.write(this.events, id, undefined);
    this.write(this.calls, id, undefined);
  }

  append(run: string, events: readonly RunEvent[]): void {
    const log = this.section(this.events, run, []);
    const { length } = log;
    if (events.some((event, i) => event.seq !== length + i + 1)) {
      throw new Error(`The events do not follow event ${length} of run ${run}.`);
    }
    this.undo?.push(() => log.splice(length));
    for (const event of events) log.push(event);
    this.revise(run);
  }

  read(run: string, after = 0, limit = Infinity): RunEvent[] {
    return this.events.get(run)?.slice(after, after + limit) ?? [];
  }

  putCall(run: string, call: CallRecord): void {
    this.write(this.section(this.calls, run, new Map()), call.key, call);
  }

  getCall(run: string, key: string): CallRecord | undefined {
    return this.calls.get(run)?.get(key);
  }

  listCalls(run: string): CallRef[] {
    const calls = [...(this.calls.get(run)?.values() ?? [])];
    return calls.map(({ model, prompt, sent, samples, ms, ...ref }) => ref);
  }

  claim(run: string): boolean {
    this.claimed.add(run);
    return true;
  }

  release(run: string): void {
    this.claimed.delete(run);
  }

  isClaimed(run: string): boolean {
    return this.claimed.has(run);
  }

  putBatch(batch: Batch): void {
    const { id } = batch;
    if (!this.batches.has(id)) this.hide('batch', id, () => this.deleteBatch(id));
    this.write(this.batches, id, batch);
    this.revise(id);
  }

  getBatch(id: string): Batch | undefined {
    return this.shows('batch', id) ? this.batches.get(id) : undefined;
  }

  listBatches(limit = Infinity): Batch[] {
    return [...this.batches.values()]
      .filter(({ id }) => this.shows('batch', id))
      .reverse()
      .slice(0, limit);
  }

  deleteBatch(id: string): void {
    for (const run of this.listRuns(id)) this.deleteRun(run.id);
    this.revise(id);
    this.write(this.batches, id, undefined);
  }

  putDocument(kind: string, id: string, value: Json): void {
    const section = this.section(this.documents, kind, new Map());
    if (!section.has(id)) this.hide(`document ${kind}`, id, () => this.deleteDocument(kind, id));
    this.write(section, id, value);
    this.revise(id);
  }

  getDocument(kind: string, id: string): Json | undefined {
    return this.shows(`document ${kind}`, id) ? this.documents.get(kind)?.get(id) : undefined;
  }

  listDocuments(kind: string): { id: string; value: Json }[] {
    return [...(this.documents.get(kind) ?? [])]
      .filter(([id]) => this.shows(`document ${kind}`, id))
      .map(([id, value]) => ({ id, value }));
  }

  deleteDocument(kind: string, id: string): void {
    this.write(this.section(this.documents, kind, new Map()), id, undefined);
    this.revise(id);
  }

  deleteDocuments(kind: string): void {
    for (const id of this.documents.get(kind)?.keys() ?? []) this.revise(id);
    this.write(this.documents, kind, undefined);
  }

  close(): void {
    this.claimed.clear();
  }
}
