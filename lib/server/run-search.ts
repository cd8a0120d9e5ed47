import { batchText, searchForm, runTexts, type RunText } from '@/lib/client/run-rows';
import type { BatchView, Run } from '@/lib/core';
import type { Batches, Workspace } from '@/lib/engine';
import { yieldToEventLoop } from '@/lib/runner';

export interface SearchQuery {
  search: string;
  /** The zone in which the person sees the rows' dates. */
  timeZone?: string;
  limit?: number;
}

/** What the rows of one batch, or of the runs in none, show. */
interface Group {
  heading: string;
  rows: Map<string, RunText>;
}

const READ_AT_ONCE = 1000;

/**
 * Finds runs and batches by whatever their rows show, in either language, or by id. Those words are
 * not in the database, so each batch's are worked out on first use and kept until it changes.
 */
export class RunSearch {
  private readonly groups = new Map<string | null, { basis: string; group: Promise<Group> }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly batches: Batches,
  ) {}

  /** In the order of `Store.findRuns`. */
  async findRuns(batch: string | null | undefined, query: SearchQuery): Promise<Run[]> {
    const { workspace } = this;
    const { limit = Infinity } = query;
    const among = batch === undefined ? [null, ...this.batchIds()] : [batch];
    const found: { id: string; createdAt: number }[] = [];
    for (const id of among) {
      const { rows } = await this.group(id, query);
      for (const row of matching(rows, searchForm(query.search))) {
        if (found.push(row) >= limit && batch !== undefined) break;
      }
    }
    if (batch === undefined) found.sort((a, b) => b.createdAt - a.createdAt);
    const left = found.slice(0, limit).filter(({ id }) => workspace.store.getRun(id));
    return left.map(({ id }) => workspace.get(id));
  }

  /** Those that match, or hold a run that does. Newest first. */
  async findBatches(query: SearchQuery): Promise<BatchView[]> {
    const text = searchForm(query.search);
    const found: string[] = [];
    for (const id of this.batchIds()) {
      if (found.length === query.limit) break;
      const { heading, rows } = await this.group(id, query);
      if (id === text || heading.includes(text) || !matching(rows, text).next().done)
        found.push(id);
    }
    return found
      .filter((id) => this.workspace.store.getBatch(id))
      .map((id) => this.batches.get(id));
  }

  private batchIds(): Set<string> {
    const ids = new Set(this.workspace.store.listBatches().map(({ id }) => id));
    for (const id of this.groups.keys()) if (id !== null && !ids.has(id)) this.groups.delete(id);
    return ids;
  }

  /** The searches of someone who is still typing share one reading. */
  private group(batch: string | null, { timeZone }: SearchQuery): Promise<Group> {
    const basis = `${this.workspace.store.revisionOf(batch)} ${timeZone}`;
    const kept = this.groups.get(batch);
    if (kept?.basis === basis) return kept.group;
    const group = this.read(batch, timeZone);
    this.groups.set(batch, { basis, group });
    group.catch(() => this.groups.delete(batch));
    return group;
  }

  private async read(batch: string | null, timeZone?: string): Promise<Group> {
    const { workspace } = this;
    const isStored = batch !== null && workspace.store.getBatch(batch);
    const heading = isStored ? batchText(this.batches.get(batch), timeZone) : '';
    const group: Group = { heading, rows: new Map() };
    const textOf = runTexts(timeZone);
    for (let offset = 0, more = true; more; offset += READ_AT_ONCE) {
      const runs = workspace.find({ batch, offset, limit: READ_AT_ONCE });
      for (const run of runs) group.rows.set(run.id, textOf(run));
      more = runs.length === READ_AT_ONCE;
      await yieldToEventLoop();
    }
    return group;
  }
}

function* matching(rows: Group['rows'], text: string): Generator<RunText> {
  const byId = rows.get(text);
  // Neighbours mostly share their method, which is the longer part.
  let [method, inMethod] = ['', false];
  for (const row of rows.values()) {
    if (row.method !== method) [method, inMethod] = [row.method, row.method.includes(text)];
    if (inMethod || row === byId || row.own.includes(text)) yield row;
  }
}
