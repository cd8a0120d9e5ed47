import { LRUCache } from 'lru-cache';
import type { Work } from '@/lib/core';
import { batchRevision, RECORDED } from '@/lib/diagnosis';
import type { Host } from './host';
import { json, jsonBytes } from './responses';
import {
  REPORTS,
  type ComputedReport,
  type ReportInput,
  type ComputedReportName,
} from './tasks/reports';

const KEPT_BYTES = 64 * 2 ** 20;
/** A run of fewer thoughts is read sooner than a thread could be asked. */
const SMALL_RUN = 500;

type BatchReport = 'diagnosis' | 'outcomes' | 'thoughts' | 'picks' | 'trials' | 'grade' | 'results';
type RunReport = 'tree' | 'thinking' | 'runDiagnosis';
type Bytes = Uint8Array<ArrayBuffer>;

/** Has reports made on worker threads, and keeps a batch's replies until the batch changes. */
export class Reports {
  private readonly kept = new LRUCache<string, { basis: string; body: Bytes }>({
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ body }, key) => body.length + key.length,
  });

  constructor(private readonly host: () => Host) {}

  /** `topic` is the batch, if there is one, whose runs the thread may have examined already. */
  read<Name extends ComputedReportName>(
    name: Name,
    input: ReportInput<Name>,
    work: Work = {},
    topic = batchIn(input),
  ): Promise<ComputedReport<Name>> {
    const order = { name, input, asJson: false };
    return this.host().workers.run('report', order, { ...work, topic }) as Promise<
      ComputedReport<Name>
    >;
  }

  async onBatch<Name extends BatchReport>(
    name: Name,
    input: ReportInput<Name>,
    work: Work,
  ): Promise<Response> {
    const key = JSON.stringify([name, input]);
    // Taken before the report is made, so that a change made meanwhile is met the next time.
    const basis = this.basisOf(name, input);
    const kept = this.kept.get(key);
    if (kept?.basis === basis) return jsonBytes(kept.body);
    // Results examine no run, so they need not wait for the thread that does.
    const body = await this.bytesOf(
      name,
      input,
      work,
      name === 'results' ? undefined : input.batch,
    );
    this.kept.set(key, { basis, body });
    return jsonBytes(body);
  }

  async onRun<Name extends RunReport>(
    name: Name,
    input: ReportInput<Name>,
    work: Work,
  ): Promise<Response> {
    const host = this.host();
    const isSmall = host.workspace.get(input.run).thoughts < SMALL_RUN;
    if (isSmall) return json(REPORTS[name](host, input as never));
    return jsonBytes(await this.bytesOf(name, input, work));
  }

  private bytesOf(
    name: ComputedReportName,
    input: unknown,
    work: Work,
    topic?: string,
  ): Promise<Bytes> {
    const order = { name, input, asJson: true };
    return this.host().workers.run('report', order, { ...work, topic }) as Promise<Bytes>;
  }

  /** A grade also rests on its judges' gradings, which are no part of the batch's revision. */
  private basisOf(name: BatchReport, input: ReportInput<BatchReport>): string {
    const { workspace, analysis } = this.host();
    const revision = batchRevision(workspace.store, input.batch);
    if (name !== 'grade') return revision;
    const { judge, against = RECORDED } = (input as ReportInput<'grade'>).query;
    const gradings = [judge, against].map((id) => id !== RECORDED && analysis.gradings.get(id));
    return JSON.stringify([revision, gradings]);
  }
}

/** Of a report's input, or of the request in it. */
function batchIn(input: object): string | undefined {
  const holder = 'given' in input ? input.given : input;
  const batch = (holder as { batch?: unknown } | null)?.batch;
  return typeof batch === 'string' ? batch : undefined;
}
