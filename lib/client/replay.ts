import { recall, remember } from './preferences';
import type { RunHistory } from './run-history';

/** Multiples of the usual pace. The last is flat out. */
export const SPEEDS = [0.5, 1, 2, 4, 16, Infinity];

const STEP_MS = 1000;
const FRAME_MS = 16;
/** Flat out, a recording of any length goes by in this many frames. */
const FLAT_OUT_FRAMES = 40;

const SPEED_KEY = 'thoughtscope.speed';

/** The speed that the person last chose on a run's page. */
export function recalledSpeed(): number {
  const speed = Number(recall(SPEED_KEY));
  return SPEEDS.includes(speed) ? speed : 1;
}

export function rememberSpeed(speed: number): void {
  remember(SPEED_KEY, String(speed));
}

/** Milliseconds for each step. */
export function paceAt(speed: number): number {
  return STEP_MS / speed;
}

/** The moment that a replay shows next, and how long it waits first. It has a live run's rhythm. */
export function nextBeat(
  recording: RunHistory,
  at: number,
  speed: number,
): { to: number; ms: number } {
  const { head } = recording;
  if (speed === Infinity) {
    return { to: Math.min(head, at + Math.ceil(head / FLAT_OUT_FRAMES)), ms: FRAME_MS };
  }
  const end = recording.stepAfter(at);
  const start = recording.stepBefore(at + 1);
  const share = at === start ? 0.65 : Math.min(0.25, 1.5 / (end - start));
  const ms = paceAt(speed) * share;
  // Events that would come faster than frames are shown together.
  return { to: Math.min(end, at + Math.ceil(FRAME_MS / ms)), ms: Math.max(FRAME_MS, ms) };
}
