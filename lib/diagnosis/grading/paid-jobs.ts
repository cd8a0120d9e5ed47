import { z } from 'zod';
import {
  capsSchema,
  changeLimits,
  changesSchema,
  clip,
  costOf,
  InputError,
  MEASURES,
  phraseOf,
  say,
  usageOf,
  validate,
  type Caps,
  type Phrase,
  type Usage,
} from '@/lib/core';
import { newId, type Workspace } from '@/lib/engine';
import { Account, Journal, Purse, type Holder, type JobControl } from '@/lib/runner';
import { documentsOf, type Documents } from '../documents';
import { Asker, type Limits } from './asker';
import { deleteJournal, journalReplies, sharedJournal } from './shared-journal';

export const jobCommandSchema = z.discriminatedUnion('type', [
  /** `stop` also gives up the calls in flight. */
  z.strictObject({ type: z.enum(['pause', 'stop']) }),
  /** `limit` changes the budget as `resume` does, and starts nothing. */
  z.strictObject({
    type: z.enum(['resume', 'limit']),
    budget: changesSchema(capsSchema).optional(),
  }),
]);

interface Progress {
  id: string;
  createdAt: number;
  status: 'running' | 'paused' | 'ended';
  /** It is still `running` only for the calls in flight. */
  pausing?: boolean;
  /** Why it paused by itself, or what its result leaves out. */
  notice: Phrase | null;
  done: number;
  usage: Usage;
  cost: number | null;
  /** It has ended once it has one. */
  result: unknown;
}

/** Stored work on a batch or a run, which asks models under its own caps. */
export interface PaidJob extends Progress, Limits {
  batch: string | null;
  /** Set when it is on one run alone. */
  run: string | null;
  /** It takes no reply from the shared journal. */
  fresh?: boolean;
}

const SAVE_EVERY_MS = 200;

/** The life of one kind of paid job: its account, its journal, its commands and its end. */
export abstract class PaidJobs<Job extends PaidJob> {
  private readonly stored: Documents<Job>;

  constructor(
    protected readonly workspace: Workspace,
    private readonly kind: Holder,
    private readonly noun: Phrase,
  ) {
    this.stored = documentsOf(workspace.store, kind);
  }

  /**
   * Does the job from the top each time that it is resumed: what the journal holds is free. It gives
   * the changes that end the job, with its result.
   */
  protected abstract work(
    job: Job,
    asker: Asker,
    onProgress: (done: number) => void,
  ): Promise<Partial<Job>>;

  /** Deletes whatever else was stored under the job's id. */
  protected abstract forget(id: string): void;

  /** Stores a job, with what `alongside` writes for it, and starts it. */
  protected start(
    fields: Omit<Job, keyof Progress> & Partial<Job>,
    alongside?: (id: string) => void,
  ): Job {
    const id = newId();
    const progress: Progress = {
      ...{ id, createdAt: Date.now(), status: 'paused', notice: null, done: 0 },
      ...{ usage: { calls: 0, inputTokens: 0, outputTokens: 0 }, cost: 0, result: null },
    };
    this.workspace.store.transaction(() => {
      alongside?.(id);
      this.stored.put(id, { ...progress, ...fields } as Job);
    });
    return this.command(id, { type: 'resume' });
  }

  get(id: string): Job {
    const job = this.stored.get(id);
    if (job) return this.withStatus(job);
    const shown = clip(id, 60);
    const why = say(`There is no ${this.noun.en} "${shown}".`, `没有${this.noun.zh}“${shown}”。`);
    throw new InputError(why, 'not_found');
  }

  /** Newest first. */
  list({ batch, run }: { batch?: string; run?: string }): Job[] {
    return this.stored
      .list()
      .filter((it) => (!batch || it.batch === batch) && (!run || it.run === run))
      .map((it) => this.withStatus(it))
      .reverse();
  }

  command(id: string, given: unknown): Job {
    const { jobs } = this.workspace;
    const { result } = this.get(id);
    const command = validate(jobCommandSchema, given);
    const name = this.nameOf(id);
    jobs.refuseIfElsewhere(name);
    if (command.type === 'pause') jobs.pause(name);
    if (command.type === 'stop') jobs.stop(name);
    if ('budget' in command && !result) {
      this.change(id, { budget: changeLimits(this.get(id).budget, command.budget) });
    }
    if (command.type === 'resume' && !result) {
      jobs.resume(name, (control) => this.drive(id, control));
      this.change(id, { notice: null });
    }
    return this.get(id);
  }

  /** What the job has not spent of each of its caps. */
  capsLeft(id: string): Caps {
    const { budget } = this.get(id);
    const spent = this.accountOf(id).total();
    const left = MEASURES.flatMap((it) => (budget[it] ? [[it, budget[it] - spent[it]]] : []));
    return Object.fromEntries(left);
  }

  async settled(id: string): Promise<Job> {
    await this.workspace.jobs.settled(this.nameOf(id));
    return this.get(id);
  }

  async delete(id: string): Promise<void> {
    this.command(id, { type: 'stop' });
    await this.workspace.jobs.settled(this.nameOf(id));
    this.workspace.store.transaction(() => {
      this.forget(id);
      this.stored.delete(id);
      deleteJournal(this.workspace.store, this.journalOf(id));
      this.accountOf(id).delete();
    });
  }

  /** Deletes the jobs on a batch, or on a run alone. */
  async deleteAll(subject: { batch: string } | { run: string }): Promise<void> {
    for (const { id } of this.list(subject)) await this.delete(id);
  }

  protected journalOf(id: string): string {
    return `${this.kind}-call:${id}`;
  }

  private nameOf(id: string): string {
    return `${this.kind}:${id}`;
  }

  private withStatus(job: Job): Job {
    if (job.result) return { ...job, status: 'ended' };
    const status = this.workspace.jobs.status(this.nameOf(job.id));
    return {
      ...job,
      ...(status === 'pausing' ? { status: 'running', pausing: true } : { status }),
    };
  }

  private change(id: string, changes: Partial<PaidJob>): void {
    const job = this.stored.get(id);
    if (job) this.stored.put(id, { ...job, ...changes });
  }

  private accountOf(id: string): Account {
    const { store } = this.workspace;
    return new Account(store, this.kind, id, {
      limits: () => {
        const { budget, concurrency } = this.stored.get(id) as Job;
        return { ...budget, concurrency };
      },
      earlier: () => journalReplies(store, this.journalOf(id)).listCalls(id),
    });
  }

  private async drive(id: string, control: JobControl): Promise<void> {
    const { workspace } = this;
    const job = this.get(id);
    if (job.result) return;
    const journal = new Journal(sharedJournal(workspace, this.journalOf(id), job.fresh), id);
    const purse = new Purse(workspace.ledger, [this.accountOf(id)], journal);
    const asker = new Asker(purse, job.concurrency, control);
    let [done, savedAt] = [0, 0];
    const save = (changes?: Partial<PaidJob>): void => {
      savedAt = Date.now();
      this.change(id, { usage: usageOf(asker.spent), cost: costOf(asker.spent), done, ...changes });
    };
    try {
      const ending = await this.work(job, asker, (count) => {
        done = count;
        if (Date.now() - savedAt >= SAVE_EVERY_MS) save();
      });
      save(ending);
    } catch (error) {
      save({ notice: control.paused.aborted ? null : phraseOf(error) });
    } finally {
      await asker.close();
    }
  }
}
