import {
  isPlainError,
  phraseOf,
  say,
  type Budget,
  type Command,
  type NeedsPerson,
  type Phrase,
  type Run,
  type RunSpec,
  type Waiting,
} from '@/lib/core';
import { BudgetReached, Halted, type Allowance } from './allowance';
import { Caller } from './caller';
import { editEvent, questionFor, STOP_EVENT, undoEvent } from './edits';
import { Pacer } from './pacing';
import { groupScoring } from './perform';
import type { Plan } from './plan';
import { Resources } from './resources';
import type { RunWriter } from './run-writer';
import { finishStep } from './step-work';
import { noticed } from './summary';

/** Drives one run. A command never waits on a model: it is stored, and the loop sees it. */
export class Runner {
  /** How many more of the strategy's steps to finish: Infinity while playing. */
  private stepsWanted = 0;
  /** What was wanted when the run paused by itself, for going on after a person's reply. */
  private stepsInterrupted = 1;
  private working: Promise<void> | null = null;
  /** Set by a failure or a pause, until the next command that asks for work. */
  private halted = true;
  private notice: Phrase | null;
  private waiting: Waiting | null;
  private readonly waits = new Map<string, Phrase>();
  private abort = new AbortController();
  private cachedPlan?: { spec: RunSpec; plan: Plan };
  private readonly pacer = new Pacer();
  private readonly resources = new Resources();
  private readonly caller: Caller;

  constructor(
    readonly writer: RunWriter,
    private readonly planFor: (spec: RunSpec) => Plan,
    watched: () => boolean,
  ) {
    this.notice = writer.run.status === 'paused' ? writer.run.noticePhrase : null;
    this.waiting = writer.run.waiting;
    writer.activity = () => this.activity();
    this.caller = new Caller(writer.journal, {
      watched,
      onLive: writer.tell,
      onWait: (key, why) => this.noteWait(key, why),
      onNote: (note) => this.note(note),
    });
  }

  get isWorking(): boolean {
    return this.working !== null;
  }

  /** Resolves when the run is paused or has ended. */
  async settled(): Promise<void> {
    while (this.working) await this.working;
  }

  command(command: Command, shared?: Allowance): Run {
    this.writer.claim();
    try {
      if (shared) this.caller.shared = shared;
      this.obey(command);
      if (this.hasWork()) this.working ??= this.work();
      else if (this.writer.tree.end && !this.working) void this.resources.close();
      return this.writer.publish();
    } finally {
      if (!this.working) this.writer.release();
    }
  }

  /** Gives up calls in flight and lets go of everything. The run stays paused. */
  async close(): Promise<void> {
    this.halt();
    this.abort.abort();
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
        if (!tree.end) writer.append(STOP_EVENT);
        this.halt();
        return this.abort.abort();
      case 'reply':
        this.recordReply(command);
        return this.go(this.stepsInterrupted);
      case 'undo':
        writer.append(undoEvent(tree));
        return;
      default:
        writer.append(editEvent(this.plan, tree, command));
        if (tree.pending?.by === 'user') this.go(this.stepsWanted);
        else this.crossOffScored();
    }
  }

  private go(steps: number): void {
    if (this.writer.tree.end) return;
    this.stepsWanted = steps;
    this.halted = false;
    this.notice = null;
    this.waiting = null;
  }

  private halt(): void {
    this.stepsWanted = 0;
    this.halted = true;
    this.pacer.set(0);
  }

  private reopen(budget?: Budget): void {
    const { spec, end } = this.writer.tree;
    if (!budget && end?.outcome !== 'stopped') return;
    const changed = { ...spec, budget: { ...spec.budget, ...budget } };
    if (budget?.cost !== undefined) this.planFor(changed).checkPrices();
    this.writer.append({ type: 'config', by: 'user', spec: changed });
  }

  private recordReply({ text, call }: { text: string; call?: string }): void {
    const { call: key, role, prompt } = questionFor(this.waiting, call);
    this.writer.journal.record({
      ...{ key, role, model: 'human', samples: [{ text }] },
      prompt: { messages: [{ role: 'user', content: prompt }] },
      ...{ inputTokens: 0, outputTokens: 0, cost: 0, ms: 0 },
    });
  }

  /** After an edit the run waits only for the scores that are still missing. */
  private crossOffScored(): void {
    if (!this.waiting) return;
    const { thoughts } = this.writer.tree;
    const asked = this.waiting.for === 'score' ? this.waiting.nodes : [];
    const nodes = asked.filter((id) => thoughts[id].userScore === null && !thoughts[id].userMark);
    this.waiting = nodes.length > 0 ? { for: 'score', nodes } : null;
    if (!this.waiting) this.notice = null;
  }

  private hasWork(): boolean {
    const { end, pending } = this.writer.tree;
    return !end && !this.halted && (this.stepsWanted > 0 || pending?.by === 'user');
  }

  private async work(): Promise<void> {
    // The command that started the work returns first.
    await Promise.resolve();
    this.resources.keep();
    this.pacer.lap();
    do {
      while (this.hasWork()) await this.turn().catch((error: unknown) => this.fail(error));
      if (this.writer.tree.end) await this.resources.close();
    } while (this.hasWork());
    this.resources.closeSoon();
    this.stepsWanted = 0;
    this.working = null;
    this.quietly(() => this.writer.publish());
    this.quietly(() => this.writer.release());
  }

  /** Plans a step unless one is pending, and does it. */
  private async turn(): Promise<void> {
    const { writer, plan, caller, resources, pacer } = this;
    const { tree, journal } = writer;
    if (this.abort.signal.aborted) this.abort = new AbortController();
    const { changes, revision, pending } = tree;
    if (!pending) {
      const step = plan.strategy.next(tree, plan.options);
      const actions = groupScoring(plan, tree, step.actions);
      writer.append({ type: 'step', by: 'strategy', ...step, actions, took: pacer.lap() });
      await pacer.rest(0.35);
    }
    const byStrategy = pending?.by !== 'user';
    await finishStep({
      ...{ tree, plan, caller, journal, resources },
      signal: this.abort.signal,
      mayDispatch: () => !this.halted,
      commit: (event) => writer.append({ ...event, took: pacer.lap() }),
      rest: (actions) => pacer.rest(Math.min(0.25, 1.5 / actions)),
    });
    if (!byStrategy || tree.revision !== revision) return;
    if (!pending && tree.changes === changes) {
      throw new Error(`The step "${tree.step?.line}" of ${plan.strategy.id} changed nothing.`);
    }
    this.stepsWanted = Math.max(0, this.stepsWanted - 1);
    if (!this.hasWork()) return;
    writer.tell({ live: 'status', run: writer.run });
    await pacer.rest(0.65);
  }

  private fail(error: unknown): void {
    if (error instanceof Halted || this.abort.signal.aborted) return;
    this.stepsInterrupted = Math.max(1, this.stepsWanted);
    this.halt();
    if (error instanceof BudgetReached) {
      const why = error.phrase;
      this.quietly(() =>
        this.writer.append({ type: 'end', by: 'strategy', outcome: 'budget', why }),
      );
      return;
    }
    this.notice = isPlainError(error) ? error.phrase : unexpected(error);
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
    if (!this.working) return { ...noticed(this.notice), waiting: this.waiting };
    const [wait = null] = this.waits.values();
    return { status: this.stepsWanted > 0 ? 'running' : 'pausing', ...noticed(wait) };
  }
}

function unexpected(error: unknown): Phrase {
  const { en } = phraseOf(error);
  return say(`Paused by an unexpected error: ${en}`, `因意外错误而暂停：${en}`);
}
