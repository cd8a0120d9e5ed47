import type { StoreApi } from 'zustand';
import {
  phraseOf,
  type Budget,
  type CallRecord,
  type Command,
  type ForkRequest,
  type Offer,
  type Phrase,
  type Run,
} from '@/lib/core';
import type { Backend } from './backend';
import { Playhead } from './playhead';
import { nextBeat, paceAt } from './replay';
import { canAdvance, editsNeedFork, isRunning, type RunState } from './run-state';
import { forked, forkedForEdit, missingFromLink } from './session-messages';

export interface SessionOptions {
  backend: Backend;
  runId: string;
  /** The moment and the thought to open at. Without a moment, the view follows the run. */
  at?: number;
  node?: number;
  speed?: number;
  autoplay?: boolean;
  readOnly?: boolean;
  /** One that began to read the run before the view was there. */
  early?: Playhead;
  /** The session has gone over to a fork. */
  onFork?(fork: Run): void;
}

/** All that a person can do to the run in one view. No method throws but `fork` and `call`. */
export class Session {
  readonly store: StoreApi<RunState>;
  /** It changes when the session goes over to a fork. */
  runId: string;
  private readonly playhead: Playhead;
  private timer?: ReturnType<typeof setTimeout>;
  private queue: Promise<unknown> = Promise.resolve();
  private unanswered = 0;
  private latest?: { asked: string; done: Promise<boolean> };

  constructor(private readonly options: SessionOptions) {
    const { backend, runId, at, node = null, speed = 1, readOnly = false } = options;
    const moment = at === undefined ? {} : { at: Math.max(1, at), following: false };
    this.runId = runId;
    this.playhead = new Playhead(backend, { ...moment, selected: node, speed, readOnly });
    if (options.early) this.playhead.takeOver(options.early);
    this.store = this.playhead.store;
  }

  get backend(): Backend {
    return this.options.backend;
  }

  private get state(): RunState {
    return this.store.getState();
  }

  /** Starts following the run. Returns a way to stop; the run itself goes on. */
  open(): () => void {
    const unsubscribe = this.store.subscribe((state, before) => {
      if (state.run && !before.run) this.arrive();
      const resting = state.run?.status === 'paused' || state.run?.status === 'ended';
      if (state.asked === 'step' && resting && this.unanswered === 0) {
        this.store.setState({ asked: null });
      }
    });
    this.playhead.follow(this.runId);
    if (this.state.run) this.arrive();
    return () => {
      unsubscribe();
      this.stopReplay();
      this.playhead.close();
    };
  }

  /** At the head it resumes the run, in the past it replays, and at the very end it starts over. */
  play(): void {
    const { following, run, replaying } = this.state;
    if (following && canAdvance(this.state)) return void this.resume();
    if (replaying || (following && run?.status === 'running' && run.mode !== 'imported')) return;
    if (following) this.playhead.seek(1);
    this.store.setState({ replaying: true });
    this.replay();
  }

  pause(): void {
    this.stopReplay();
    const atWork = this.state.asked !== null || this.state.run?.status === 'running';
    if (atWork && canAdvance(this.state)) void this.send({ type: 'pause' });
  }

  step(): void {
    const { following, at } = this.state;
    if (!following) this.seek(this.playhead.recording.stepAfter(at));
    else if (canAdvance(this.state)) void this.send({ type: 'step' });
  }

  back(): void {
    this.seek(this.playhead.recording.stepBefore(this.state.at));
  }

  seek(at: number): void {
    this.stopReplay();
    this.playhead.seek(at);
  }

  select(selected: number | null): void {
    this.store.setState({ selected });
  }

  setSpeed(speed: number): void {
    this.store.setState({ speed });
    if (this.state.replaying) this.replay();
    if (isRunning(this.state) && canAdvance(this.state)) void this.resume();
  }

  resume(budget?: Budget): Promise<boolean> {
    return this.send({ type: 'resume', budget, pace: paceAt(this.state.speed) });
  }

  /** Sends a command to the run as it is now. Gives whether it was accepted. */
  send(command: Command): Promise<boolean> {
    const { type } = command;
    if (type === 'resume' || type === 'step' || type === 'pause') {
      this.unanswered += 1;
      this.store.setState({ asked: type });
      return this.inTurn(() => this.steer(command));
    }
    return this.inTurn(() => this.deliver(command));
  }

  /** Makes an edit at the moment shown: in a fork, if that moment cannot change or the model does. */
  edit(command: Command, changes: Pick<ForkRequest, 'model'> = {}): Promise<boolean> {
    this.stopReplay();
    const work = (): Promise<void> =>
      editsNeedFork(this.state) ||
      (changes.model ?? this.state.run?.model) !== this.state.run?.model
        ? this.editInFork(command, changes)
        : this.deliver(command);
    // Each undo takes back another edit, so two of them are not the same request.
    return command.type === 'undo' ? this.inTurn(work) : this.once(command, work);
  }

  /** Does what was offered after an edit that could not take effect. */
  accept(offer: Offer): Promise<boolean> {
    const { fork, commands, node } = offer;
    this.stopReplay();
    this.select(node);
    const pace = paceAt(this.state.speed);
    return this.once(offer, async () => {
      if (fork || editsNeedFork(this.state)) await this.fork(fork);
      for (const it of commands) await this.deliver(it.type === 'resume' ? { ...it, pace } : it);
    });
  }

  async fork({ at = this.state.at, ...changes }: ForkRequest = {}): Promise<void> {
    const fork = await this.options.backend.fork(this.runId, { ...changes, at });
    this.enter(fork, at, forked(at));
  }

  call(key: string): Promise<CallRecord> {
    return this.options.backend.call(this.runId, key);
  }

  dismiss(): void {
    this.store.setState({ message: null });
  }

  private arrive(): void {
    const { at = 1, node = 0, autoplay } = this.options;
    const { head, whole } = this.state;
    const missing = missingFromLink(at, head, node, whole.thoughts.length);
    if (missing) this.store.setState({ message: { phrase: missing, failed: true } });
    if (node >= whole.thoughts.length) this.select(null);
    if (autoplay) this.play();
  }

  private replay(): void {
    clearTimeout(this.timer);
    const { at, speed, following } = this.state;
    if (following) {
      this.stopReplay();
      if (canAdvance(this.state) && !this.state.whole.end) void this.resume();
      return;
    }
    const { to, ms } = nextBeat(this.playhead.recording, at, speed);
    this.timer = setTimeout(() => {
      this.playhead.seek(to);
      this.replay();
    }, ms);
  }

  private stopReplay(): void {
    clearTimeout(this.timer);
    if (this.state.replaying) this.store.setState({ replaying: false });
  }

  /** Commands reach the run in the order they were given. A failure becomes the message. */
  private inTurn(work: () => Promise<void>): Promise<boolean> {
    const done = this.queue.then(async () => {
      try {
        this.dismiss();
        await work();
        return true;
      } catch (error) {
        this.store.setState({ message: { phrase: phraseOf(error), failed: true } });
        return false;
      }
    });
    this.queue = done;
    return done;
  }

  /** Someone who presses again because the server is slow is asking for the same thing. */
  private once(request: object, work: () => Promise<void>): Promise<boolean> {
    const asked = JSON.stringify(request);
    const { latest } = this;
    if (latest?.asked === asked && latest.done === this.queue) return latest.done;
    const done = this.inTurn(work);
    this.latest = { asked, done };
    void done.then(() => this.latest?.done === done && (this.latest = undefined));
    return done;
  }

  private async steer(command: Command): Promise<void> {
    let stepping = false;
    try {
      await this.deliver(command);
      stepping = command.type === 'step';
    } finally {
      this.unanswered -= 1;
      // A run says "running" during a single step too, so only this view knows the difference.
      if (this.unanswered === 0) this.playhead.draw({ asked: stepping ? 'step' : null });
    }
  }

  private async deliver(command: Command): Promise<void> {
    const { playhead, runId } = this;
    const heard = playhead.statusesHeard;
    const run = await this.options.backend.command(runId, command);
    if (playhead.statusesHeard === heard && runId === this.runId) {
      playhead.hear({ live: 'status', run });
    }
    // While the run plays, the narration has moved on before it can be read.
    if (run.status === 'running' && 'node' in command && run.effect?.acts === false) {
      const { says, offer } = run.effect;
      this.store.setState({ message: { phrase: says, failed: false, offer } });
    }
  }

  private async editInFork(command: Command, changes: ForkRequest): Promise<void> {
    const { backend } = this.options;
    const { at, run } = this.state;
    const fork = await backend.fork(this.runId, { ...changes, at });
    const edited = await backend.command(fork.id, command).catch(async (error: unknown) => {
      await backend.delete(fork.id);
      throw error;
    });
    this.enter(edited, at, forkedForEdit(at, run, edited));
  }

  private enter(fork: Run, at: number, phrase: Phrase): void {
    this.stopReplay();
    this.runId = fork.id;
    this.options.onFork?.(fork);
    this.playhead.followFork(fork, at);
    this.store.setState({ message: { phrase, failed: false } });
  }
}
