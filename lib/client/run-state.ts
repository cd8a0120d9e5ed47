import {
  hasProgramLeft,
  type LiveCall,
  type Offer,
  type Phrase,
  type Run,
  type RunEvent,
  type Tree,
} from '@/lib/core';
import type { Tick } from './run-history';

export type { LiveCall };

/** One run as one view shows it. */
export interface RunState {
  /** Null until the stored events have arrived. */
  run: Run | null;
  /** These two grow in place. `head` is the number of events. */
  events: readonly RunEvent[];
  ticks: readonly Tick[];
  head: number;
  /** The moment asked for. The tree reaches it on the next frame. */
  at: number;
  /** The view keeps up with the run's latest event. */
  following: boolean;
  /** The moment shown, and the latest. Both change in place, and `version` rises when they do. */
  tree: Tree;
  whole: Tree;
  version: number;
  selected: number | null;
  calls: readonly LiveCall[];
  speed: number;
  /** Stored events are being played again. */
  replaying: boolean;
  /** What this view last asked of the run, until the run has shown that it heard. */
  asked: 'resume' | 'step' | 'pause' | null;
  readOnly: boolean;
  connected: boolean;
  /** Why the run cannot be shown at all. */
  failure: unknown;
  /** What came of the person's last action, when that needs saying. */
  message: { phrase: Phrase; failed: boolean; offer?: Offer } | null;
}

/** Whether the run itself goes on until it is paused, wherever the view is. */
export function isRunning({ run, asked }: RunState): boolean {
  // A trace that is still coming is only watched: nothing here could pause it.
  if (!run || run.mode === 'imported') return false;
  return asked === null ? run.status === 'running' : asked === 'resume';
}

export function isPlaying(state: RunState): boolean {
  return state.following ? isRunning(state) : state.replaying;
}

/** Whether this view can make the run do more work. */
export function canAdvance({ run, whole, readOnly }: RunState): boolean {
  if (readOnly || !run || run.mode === 'imported') return false;
  return !whole.end || (whole.end.outcome === 'stopped' && !hasProgramLeft(whole));
}

/** The past and an imported run never change, so an edit to either goes to a fork. */
export function editsNeedFork({ run, following }: RunState): boolean {
  return !following || run?.mode === 'imported';
}
