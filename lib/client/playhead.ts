import { createStore, type StoreApi } from 'zustand';
import { emptyTree, PlainError, say, type LiveMessage, type Run, type RunEvent } from '@/lib/core';
import type { Backend } from './backend';
import { RunHistory } from './run-history';
import type { LiveCall, RunState } from './run-state';

const DELETED = say('This run has been deleted.', '这次运行已被删除。');

function initialState(): RunState {
  const tree = emptyTree();
  return {
    run: null,
    events: [],
    ticks: [],
    head: 0,
    at: 0,
    following: true,
    tree,
    whole: tree,
    version: 0,
    selected: null,
    calls: [],
    speed: 1,
    replaying: false,
    asked: null,
    readOnly: false,
    connected: true,
    failure: null,
    message: null,
  };
}

/** Hears a run and shows one moment of it. However fast events come, it updates once a frame. */
export class Playhead {
  readonly store: StoreApi<RunState>;
  recording = new RunHistory();
  /** Rises with each status heard, so that a command's older answer can be told from it. */
  statusesHeard = 0;
  private run: Run | null = null;
  private calls = new Map<string, LiveCall>();
  private callsChanged = false;
  private frame: number | null = null;
  private unfollow?: () => void;

  constructor(
    private readonly backend: Backend,
    initial: Partial<RunState>,
  ) {
    this.store = createStore(() => ({ ...initialState(), ...initial }));
  }

  /** Goes on from what another playhead has heard of the same run, and stops that one. */
  takeOver(other: Playhead): void {
    other.close();
    this.recording = other.recording;
    this.run = other.run;
    this.draw();
  }

  follow(id: string): void {
    this.close();
    this.unfollow = this.backend.follow(id, this.recording.head, {
      onMessage: (message) => this.hear(message),
      onConnected: (connected) => {
        if (!connected) this.forgetCalls();
        if (connected !== this.store.getState().connected) this.store.setState({ connected });
      },
      onFailure: (failure) => this.store.setState({ failure }),
    });
    this.drawSoon();
  }

  /** Goes over to a fork, keeping the events that the two runs share. */
  followFork(fork: Run, at: number): void {
    this.recording = this.recording.prefix(at);
    this.run = fork;
    this.forgetCalls();
    this.draw({ following: true, asked: null });
    this.follow(fork.id);
  }

  close(): void {
    this.unfollow?.();
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
  }

  seek(moment: number): void {
    const { head } = this.recording;
    const at = Math.max(1, Math.min(head, moment));
    this.store.setState({ at, following: at >= this.store.getState().head });
    this.drawSoon();
  }

  hear(message: RunEvent | LiveMessage): void {
    if (!('live' in message)) {
      this.recording.add(message);
      if (message.type === 'expand' && message.by === 'strategy') this.forgetThinking();
    } else if (message.live === 'status') {
      this.statusesHeard += 1;
      // A tab that polls hears the same status again and again.
      if (JSON.stringify(message.run) === JSON.stringify(this.run)) return;
      this.run = message.run;
      if (this.run.status === 'paused' || this.run.status === 'ended') this.forgetCalls();
    } else if (message.live === 'call') {
      this.hearCall(message);
    } else {
      this.store.setState({ failure: new PlainError(DELETED) });
    }
    this.drawSoon();
  }

  /** Brings the store up to date now, together with other changes. */
  draw(changes: Partial<RunState> = {}): void {
    const { recording, run } = this;
    const { events, ticks, head } = recording;
    const state = { ...this.store.getState(), ...changes };
    const shownSeq = state.tree.seq;
    const whole = recording.treeAt(head);
    // Until the stored events are all here, a moment asked for by a link may still be ahead.
    if (!run) return this.store.setState({ ...changes, head });
    const following = state.following || state.at >= head;
    const at = following ? head : state.at;
    const tree = recording.treeAt(at);
    const calls = this.callsChanged ? [...this.calls.values()] : state.calls;
    this.callsChanged = false;
    const changed = tree !== state.tree || at !== shownSeq || head !== state.head;
    const version = state.version + Number(changed);
    const shown = { run, events, ticks, head, at, following, tree, whole, calls, version };
    this.store.setState({ ...changes, ...shown });
  }

  private drawSoon(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.draw();
    });
  }

  /** Thinking stays until the event that stores it, so that its sentences never leave the screen. */
  private hearCall(call: LiveCall): void {
    if (call.over && this.calls.get(call.key)?.thinking !== undefined) return;
    if (!call.over && !this.calls.has(call.key)) this.forgetThinking();
    if (call.over) this.calls.delete(call.key);
    else this.calls.set(call.key, call);
    this.callsChanged = true;
  }

  private forgetThinking(): void {
    for (const { key, thinking } of this.calls.values()) {
      if (thinking !== undefined) this.callsChanged = this.calls.delete(key);
    }
  }

  private forgetCalls(): void {
    this.calls.clear();
    this.callsChanged = true;
  }
}
