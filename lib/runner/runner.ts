import {
  merged,
  phraseOf,
  type Budget,
  type Command,
  type EditCommand,
  type LimitChanges,
  type LiveCall,
  type NeedsPerson,
  type Phrase,
  type Run,
  type RunSpec,
  type Waiting,
} from '@/lib/core';
import { BudgetReached, CapReached, changedBudget } from './budget';
import { Caller } from './caller';
import { editBody } from './edit-bodies';
import { editEvent, replyEntry, stillAwaited, STOP_EVENT, undoEvents } from './edits';
import { Halted, Job, type JobControl } from './job';
import { Pacer } from './pacing';
import { groupScoring } from './perform';
import type { Plan } from './plan';
import type { Purse } from './purse';
import { Resources } from './resources';
import type { RunWriter } from './run-writer';
import { finishStep, partEvent } from './step-work';
import { noticed, noticeOf } from './summary';

/** Drives one run. A command never waits on a model: it is stored, and the loop sees it. */
export class Runner {
  /** How many more of the strategy's steps to finish: Infinity while playing. */
  private stepsWanted = 0;
  /** What was wanted when the run paused by itself, for going on after a person's reply. */
  private stepsInterrupted = 1;
  private readonly job = new Job(
    (control) => this.work(control),
    () => this.rest(),
  );
  private notice: Phrase | null;
  private heldBy?: string;
  private waiting: Waiting | null;
  private readonly waits = new Map<string, Phrase>();
  private cachedPlan?: { spec: RunSpec; plan: Plan };
  private readonly pacer = new Pacer();
  private readonly resources = new Resources();
  private readonly caller: Caller;

  constructor(
    readonly writer: RunWriter,
    private readonly purse: Purse,
    private readonly planFor: (spec: RunSpec) => Plan,
    watched: () => boolean,
  ) {
    this.notice = writer.run.status === 'paused' ? writer.run.noticePhrase : null;
    this.heldBy = writer.run.heldBy;
    this.waiting = writer.run.waiting;
    writer.activity = () => this.activity();
    writer.onLost = (error) => this.fail(error);
    this.caller = new Caller(purse, {
      watched,
      onLive: writer.tell,
      onWait: (key, why) => this.noteWait(key, why),
      onNote: (note) => this.note(note),
    });
  }

  get isWorking(): boolean {
    return this.job.status !== 'paused';
  }

  get calls(): LiveCall[] {
    return this.caller.underWay;
  }

  /** Resolves when the run is paused or has ended. */
  settled(): Promise<void> {
    return this.job.settled();
  }

  command(command: Command): Run {
    this.writer.claim();
    try {
      this.obey(command);
      if (this.writer.tree.end && !this.isWorking) void this.resources.close();
      return this.writer.publish();
    } finally {
      if (!this.isWorking) this.writer.release();
    }
  }

  /** Gives up the calls in flight. The run stays paused. */
  interrupt(): void {
    this.quietly(() => this.keepPart());
    this.halt();
    this.job.stop();
  }

  /** Interrupts the run, and lets go of everything. */
  async close(): Promise<void> {
    this.interrupt();
    await this.settled();
    await this.resources.close();
  }

  private get plan(): Plan {
    const { spec } = this.writer.tree;
    if (this.cachedPlan?.spec !== spec) this.cachedPlan = { spec, plan: this.planFor(spec) };
    return this.cachedPlan.plan;
  }

  private obey(command: Command): void {
    const { writer } = this;
    const { tree } = writer;
    switch (command.type) {
      case 'pause':
        return this.halt();
      case 'step':
        this.reopen();
        this.pacer.set(0);
        return this.go(Number.isFinite(this.stepsWanted) ? this.stepsWanted + 1 : 1);
      case 'resume':
        this.reopen(command.budget);
        this.pacer.set(command.pace ?? 0);
        return this.go(Infinity);
      case 'stop':
        this.keepPart();
        if (!tree.end) writer.append(STOP_EVENT);
        return this.interrupt();
      case 'reply':
        this.purse.keep(replyEntry(this.waiting, command));
        return this.go(this.stepsInterrupted);
      case 'undo':
        if (tree.edits.length > 0) this.keepPart();
        return writer.append(...undoEvents(this.plan, writer));
      default:
        this.makeWayFor(command);
        writer.append(editEvent(this.plan, tree, command));
        if (command.type === 'intervene') return this.goAfresh();
        if (tree.pending?.by === 'user') this.go(this.stepsWanted);
        else this.crossOffScored();
    }
  }

  /** An edit that will be refused must stop nothing. One may name a sentence that is still arriving. */
  private makeWayFor(command: EditCommand): void {
    const { tree } = this.writer;
    if (!this.plan.strategy.keepPart || command.type === 'restore') return;
    if (command.node < tree.thoughts.length) editBody(this.plan, tree, command);
    this.keepPart();
  }

  /** Stores what has arrived of a reply that can be gone on with, and gives up the rest of it. */
  private keepPart(): void {
    const event = this.calls.length > 0 && partEvent(this.plan, this.writer.tree, this.caller);
    if (!event) return;
    this.job.stop();
    this.writer.append({ ...event, took: this.pacer.lap() });
    if (this.stepsWanted > 0) this.job.resume();
  }

  /** A call that has written nothing yet is for a text that is no longer in use. */
  private goAfresh(): void {
    this.job.stop();
    this.go(Infinity);
  }

  private go(steps: number): void {
    if (this.writer.tree.end) return;
    this.stepsWanted = steps;
    this.notice = null;
    this.heldBy = undefined;
    this.waiting = null;
    this.job.resume();
  }

  private halt(): void {
    this.stepsWanted = 0;
    this.job.pause();
    this.purse.wake();
    this.pacer.set(0);
  }

  private reopen(changes?: LimitChanges<Budget>): void {
    const { spec, end } = this.writer.tree;
    const budget = changedBudget(spec.budget, changes);
    const same = JSON.stringify(budget) === JSON.stringify(spec.budget);
    if (same && !(end && (changes || end.outcome === 'stopped'))) return;
    if (budget.cost !== spec.budget.cost) this.planFor({ ...spec, budget }).checkPrices();
    this.writer.append({ type: 'config', by: 'user', spec: { ...spec, budget } });
  }

  private crossOffScored(): void {
    if (!this.waiting) return;
    this.waiting = stillAwaited(this.waiting, this.writer.tree);
    if (!this.waiting) this.notice = null;
  }

  private hasWork(): boolean {
    const { end, pending } = this.writer.tree;
    return !end && !this.job.isHalted && (this.stepsWanted > 0 || pending?.by === 'user');
  }

  private async work({ stopped }: JobControl): Promise<void> {
    const hasWork = (): boolean => !stopped.aborted && this.hasWork();
    this.resources.keep();
    this.pacer.lap();
    do {
      while (hasWork()) {
        await this.turn(stopped).catch((error: unknown) => stopped.aborted || this.fail(error));
      }
      if (this.writer.tree.end) await this.resources.close();
    } while (hasWork());
  }

  private rest(): void {
    this.resources.closeSoon();
    this.stepsWanted = 0;
    this.quietly(() => this.writer.publish());
    this.quietly(() => this.writer.release());
  }

  /** Plans a step unless one is pending, and does it. */
  private async turn(signal: AbortSignal): Promise<void> {
    const { writer, plan, caller, resources, pacer } = this;
    const { tree, journal } = writer;
    const { changes, revision, pending, thoughts } = tree;
    if (!pending) {
      const step = plan.strategy.next(tree, plan.options);
      const actions = groupScoring(plan, tree, step.actions);
      const event = merged({ type: 'step', by: 'strategy' } as const, step);
      writer.appendSoon(Object.assign(event, { actions, took: pacer.lap() }));
      await pacer.rest(0.35);
    }
    await finishStep({
      tree,
      plan,
      caller,
      journal,
      resources,
      signal,
      mayDispatch: () => !this.job.isHalted,
      commit: (event) => writer.appendSoon(Object.assign(event, { took: pacer.lap() })),
      rest: (actions) => pacer.rest(Math.min(0.25, 1.5 / actions)),
    });
    // A tree whose last events could not be stored has been read again.
    if (pending?.by === 'user' || tree.revision !== revision || tree.thoughts !== thoughts) return;
    if (!pending && tree.changes === changes) {
      throw new Error(`The step "${tree.step?.line}" of ${plan.strategy.id} changed nothing.`);
    }
    this.stepsWanted = Math.max(0, this.stepsWanted - 1);
    if (!this.hasWork()) return;
    writer.tell({ live: 'status', run: writer.run });
    await pacer.rest(0.65);
  }

  private fail(error: unknown): void {
    if (error instanceof Halted) return;
    this.stepsInterrupted = Math.max(1, this.stepsWanted);
    this.halt();
    if (error instanceof BudgetReached) {
      const why = error.phrase;
      this.quietly(() =>
        this.writer.append({ type: 'end', by: 'strategy', outcome: 'budget', why }),
      );
      return;
    }
    this.notice = noticeOf(error);
    if (error instanceof CapReached && error.account.holder === 'batch') {
      this.heldBy = error.account.id;
    }
    this.waiting = (error as Partial<NeedsPerson> | null)?.waiting ?? null;
  }

  /** When the store itself fails there is nobody to throw to, so the failure becomes the notice. */
  private quietly(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.notice ??= phraseOf(error);
    }
  }

  private noteWait(key: string, why: Phrase | null): void {
    if (why) this.waits.set(key, why);
    else if (!this.waits.delete(key)) return;
    this.quietly(() => this.writer.publish());
  }

  private note(note: Phrase): void {
    const { run } = this.writer;
    if (run.notes.some(({ en }) => en === note.en)) return;
    this.writer.run = { ...run, notes: [...run.notes, note] };
  }

  private activity(): Partial<Run> {
    if (this.writer.tree.end) return {};
    const { notice, waiting, heldBy } = this;
    if (!this.isWorking) return { ...noticed(notice), waiting, ...(heldBy && { heldBy }) };
    const [wait = null] = this.waits.values();
    return { status: this.stepsWanted > 0 ? 'running' : 'pausing', ...noticed(wait) };
  }
}
