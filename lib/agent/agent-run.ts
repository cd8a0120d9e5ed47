import type {
  Feedback,
  OutsideEvent,
  OutsideRun,
  OutsideThought,
  PersonEdit,
  Receipt,
  Run,
} from '@/lib/core';
import { fitted, fitText } from './fit';
import { AppLink, LinkError, type LinkOptions, type ServerAddress } from './link';

export type Ending = Omit<Extract<OutsideEvent, { type: 'end' }>, 'type'>;

export interface Checkpoint {
  edits: PersonEdit[];
  stopped: boolean;
}

/** A hang during a pause shows only when a wait is over, so an opened run waits in short turns. */
const WAIT_SECONDS = { started: 25, opened: 1 };
const TIMEOUT_MS = 3000;
/** After a timeout, new runs do not try that address for this long. */
const SHUNNED_MS = 60_000;
const MISTAKES = [400, 413];

const warned = new Set<string>();
const hungAt = new Map<string, number>();

/** A run that your own agent writes, and that a person watches and edits on the canvas. */
export class AgentRun {
  /** The id of the thought that holds the input. */
  readonly root = 0;
  private runId = '';
  /** The last event whose edits `checkpoint` has given. */
  private seen = 0;
  private nextId = 1;
  private lost = false;
  private stopped = false;
  /** The agent's own ending may be `stopped` too. */
  private ended = false;

  /** Only a run that goes on without the app has a `timeout`. */
  private constructor(
    readonly input: string,
    private readonly link: AppLink,
    private readonly timeout?: number,
  ) {}

  /** Starts a run whose every call throws if the app is not there. */
  static start(run: OutsideRun, address: ServerAddress = {}): Promise<AgentRun> {
    return new AgentRun(run.input, new AppLink(address)).begin(run);
  }

  /** Starts a run that goes on without the app, with one warning, if it is down or hangs. */
  static open(run: OutsideRun, options: LinkOptions = {}): Promise<AgentRun> {
    const input = fitText(run.input);
    const opened = new AgentRun(input, new AppLink(options), options.timeout ?? TIMEOUT_MS);
    opened.lost = Date.now() - (hungAt.get(opened.link.url) ?? 0) < SHUNNED_MS;
    return opened.begin({ ...run, input });
  }

  /** Empty if the app never had the run. */
  get id(): string {
    return this.runId;
  }

  /** Where a person can watch. */
  get page(): string {
    return this.id && `${this.link.url}/runs/${this.id}`;
  }

  /** Sends several events at once: all are stored, or none. Gives the new thoughts' ids. */
  async send(...events: OutsideEvent[]): Promise<number[]> {
    const last = events.findLast(({ type }) => type !== 'update');
    if (last) this.ended = last.type === 'end';
    const path = `/api/external/${this.id}/events?after=${this.seen}`;
    const receipt = await this.ask<Receipt>(path, this.timeout ? events.map(fitted) : events);
    if (receipt) this.nextId = receipt.run.thoughts;
    const added = events.flatMap((event) => (event.type === 'expand' ? event.thoughts : []));
    return receipt?.ids ?? added.map(() => this.nextId++);
  }

  expand(node: number, thoughts: (string | OutsideThought)[], why?: string): Promise<number[]> {
    return this.send({ type: 'expand', node, thoughts, why });
  }

  async score(node: number, score: number | null, why?: string): Promise<void> {
    await this.send({ type: 'score', node, score, why });
  }

  async prune(node: number, why?: string): Promise<void> {
    await this.send({ type: 'prune', node, why });
  }

  async backtrack(node: number, why?: string): Promise<void> {
    await this.send({ type: 'backtrack', node, why });
  }

  /** Grades the run as a trial, before or after its end. 1 is a pass and 0 a failure. */
  async reward(reward: number, passed?: boolean): Promise<void> {
    const trial = { reward: Number.isFinite(reward) ? reward : undefined, passed };
    await this.send({ type: 'update', trial });
  }

  async end(ending: Ending = {}): Promise<void> {
    await this.send({ type: 'end', ...ending });
  }

  /** Waits while a person has the run paused, then gives what they did since the last checkpoint. */
  async checkpoint(): Promise<Checkpoint> {
    const wait = this.timeout ? WAIT_SECONDS.opened : WAIT_SECONDS.started;
    for (;;) {
      const path = `/api/external/${this.id}?after=${this.seen}&wait=${wait}`;
      const feedback = await this.ask<Feedback>(path, undefined, wait * 1000);
      if (!feedback) return { edits: [], stopped: this.stopped };
      const { run, edits } = feedback;
      this.nextId = run.thoughts;
      if (run.status === 'paused') continue;
      this.seen = run.seq;
      return { edits, stopped: run.outcome === 'stopped' && !this.ended };
    }
  }

  private async begin(run: OutsideRun): Promise<AgentRun> {
    this.runId = (await this.ask<Run>('/api/external', run))?.id ?? '';
    return this;
  }

  /** Gives nothing once the app is lost. Ids are then made up here, so it is not tried again. */
  private async ask<T>(path: string, body?: unknown, waitMs = 0): Promise<T | undefined> {
    if (!this.timeout) return this.link.request<T>(path, body);
    if (this.lost) return undefined;
    try {
      return await this.link.request<T>(path, body, this.timeout + waitMs);
    } catch (error) {
      if (!(error instanceof LinkError) || MISTAKES.includes(error.status ?? 0)) throw error;
      const { url } = this.link;
      const run = `/api/runs/${this.id}`;
      if (error.status === 409) {
        const now = await this.link.request<Run>(run, undefined, this.timeout).catch(() => null);
        this.stopped = now?.outcome === 'stopped';
      }
      this.lost = true;
      if ((error.cause as Error | undefined)?.name === 'TimeoutError') hungAt.set(url, Date.now());
      if (this.stopped || warned.has(url)) return undefined;
      warned.add(url);
      console.warn(`thoughtscope: ${error.message} Your program goes on without it.`);
      return undefined;
    }
  }
}
