import {
  changeLimits,
  clip,
  costOf,
  InputError,
  phraseOf,
  say,
  usageOf,
  validate,
} from '@/lib/core';
import { newId, type Workspace } from '@/lib/engine';
import { Account, Journal, Purse, type Shift } from '@/lib/runner';
import { shelf, type Shelf } from '../documents';
import type { Studies } from '../studies';
import { Bench } from './bench';
import { CHANGES, summarise, type Change, type Rescored } from './comparison';
import { estimate, type Estimate } from './estimate';
import { experimentCommandSchema, journalOf, type Experiment, type Target } from './experiment';
import { leftOut, rescoreAll } from './rescore';
import { freezeEach, readRequest, type Setup } from './setup';

/** Tries other evaluators on recorded candidates. The runs themselves are only ever read. */
export class Experiments {
  private readonly stored: Shelf<Experiment>;
  private readonly targets: Shelf<Target[]>;
  private readonly rescored: Shelf<Rescored[]>;

  constructor(
    private readonly workspace: Workspace,
    private readonly studies: Studies,
  ) {
    this.stored = shelf(workspace.store, 'experiment');
    this.targets = shelf(workspace.store, 'experiment-targets');
    this.rescored = shelf(workspace.store, 'experiment-thoughts');
  }

  /** What an experiment would ask and cost. It makes no call. */
  async estimate(given: unknown, defaultModel: string): Promise<Estimate> {
    return this.estimateOf(await readRequest(given, this.workspace, this.studies, defaultModel));
  }

  async create(given: unknown, defaultModel: string): Promise<Experiment> {
    const setup = await readRequest(given, this.workspace, this.studies, defaultModel);
    const { targets, trial, ...subject } = setup;
    const experiment: Experiment = {
      ...{ id: newId(), createdAt: Date.now(), ...subject, ...trial },
      estimate: await this.estimateOf(setup),
      usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
      ...{ status: 'paused', notice: null, done: 0, cost: 0, result: null },
    };
    this.workspace.store.transaction(() => {
      this.targets.put(experiment.id, targets);
      this.stored.put(experiment.id, experiment);
    });
    return this.command(experiment.id, { type: 'resume' });
  }

  get(id: string): Experiment {
    const experiment = this.stored.get(id);
    if (experiment) return this.asItIs(experiment);
    const shown = clip(id, 60);
    const why = say(`There is no experiment "${shown}".`, `没有实验“${shown}”。`);
    throw new InputError(why, 'not_found');
  }

  /** Newest first. */
  list({ batch, run }: { batch?: string; run?: string }): Experiment[] {
    return this.stored
      .list()
      .filter((it) => (!batch || it.batch === batch) && (!run || it.run === run))
      .map((it) => this.asItIs(it))
      .reverse();
  }

  thoughts(id: string, change: Change): Rescored[] {
    const thoughts = (this.rescored.get(this.get(id).id) ?? []).filter(CHANGES[change]);
    return thoughts.sort((a, b) => Number(b.atTheLoss) - Number(a.atTheLoss));
  }

  command(id: string, given: unknown): Experiment {
    const { jobs } = this.workspace;
    const { result } = this.get(id);
    const command = validate(experimentCommandSchema, given);
    jobs.refuseIfElsewhere(jobOf(id));
    if (command.type === 'pause') jobs.pause(jobOf(id));
    if (command.type === 'stop') jobs.stop(jobOf(id));
    if ('budget' in command && !result) {
      this.change(id, ({ budget }) => ({ budget: changeLimits(budget, command.budget) }));
    }
    if (command.type === 'resume' && !result) {
      jobs.resume(jobOf(id), (shift) => this.work(id, shift));
      this.change(id, () => ({ notice: null }));
    }
    return this.get(id);
  }

  async settled(id: string): Promise<Experiment> {
    await this.workspace.jobs.settled(jobOf(id));
    return this.get(id);
  }

  async delete(id: string): Promise<void> {
    this.command(id, { type: 'stop' });
    await this.workspace.jobs.settled(jobOf(id));
    this.workspace.store.transaction(() => {
      for (const documents of [this.stored, this.targets, this.rescored]) documents.delete(id);
      journalOf(this.workspace.store, id).clear();
      this.accountOf(id).delete();
    });
  }

  private asItIs(experiment: Experiment): Experiment {
    if (experiment.result) return { ...experiment, status: 'ended' };
    const status = this.workspace.jobs.status(jobOf(experiment.id));
    return {
      ...experiment,
      ...(status === 'pausing' ? { status: 'running', pausing: true } : { status }),
    };
  }

  private change(id: string, changes: (experiment: Experiment) => Partial<Experiment>): void {
    const experiment = this.stored.get(id);
    if (experiment) this.stored.put(id, { ...experiment, ...changes(experiment) });
  }

  private accountOf(id: string): Account {
    const { store } = this.workspace;
    return new Account(store, 'experiment', id, {
      limits: () => {
        const { budget, concurrency } = this.stored.get(id) as Experiment;
        return { ...budget, concurrency };
      },
      earlier: () => journalOf(store, id).listCalls(id),
    });
  }

  private async estimateOf({ targets, trial }: Setup): Promise<Estimate> {
    const { workspace } = this;
    const found = await estimate(freezeEach(workspace, targets), trial, workspace.environment);
    if (found.thoughts > 0) return found;
    throw new InputError(
      say('There is no legal step here to score again.', '这里没有可以重新评分的合法步骤。'),
    );
  }

  /** Resuming starts from the top: what the journal already holds is free. */
  private async work(id: string, shift: Shift): Promise<void> {
    const { workspace } = this;
    const { store, ledger } = workspace;
    const { evaluator, model, concurrency, result } = this.get(id);
    if (result) return;
    const journal = new Journal(journalOf(store, id), id);
    const bench = new Bench(new Purse(ledger, [this.accountOf(id)], journal), shift);
    const targets = this.targets.get(id) ?? [];
    const save = (changes: Partial<Experiment>): void =>
      this.change(id, () => ({
        usage: usageOf(bench.spent),
        cost: costOf(bench.spent),
        ...changes,
      }));
    try {
      const trial = { evaluator, model, concurrency, budget: {} };
      const thoughts = await rescoreAll({ workspace, bench, trial }, targets, (done) =>
        save({ done }),
      );
      store.transaction(() => {
        this.rescored.put(id, thoughts);
        save({ result: summarise(thoughts), notice: leftOut(store, targets) });
      });
    } catch (error) {
      save({ notice: shift.paused.aborted ? null : phraseOf(error) });
    }
  }
}

function jobOf(id: string): string {
  return `experiment:${id}`;
}
