import { create } from 'zustand';
import type { Recognised } from '@/lib/formats/recognise/recognised';

/** A file, or a pasted text, on its way to the view that suits it. */
export interface Opening {
  file: File;
  /** Given when it is known already, or when a person has said what it is. */
  recognised?: Recognised;
  /** An import that goes as expected is left to speak for itself. */
  quiet?: boolean;
  onOpened?(): void;
}

export interface PendingOpening extends Opening {
  id: number;
  recognised: Recognised;
  /** For a list's preview to be confirmed, or for a person to say what it is. */
  for: 'list' | 'choice';
}

/** Each gets its dialog in turn. */
export const useWaiting = create<PendingOpening[]>(() => []);
let lastId = 0;

export function waitFor(
  what: PendingOpening['for'],
  opening: Opening,
  recognised: Recognised,
): void {
  const waiting = { ...opening, recognised, for: what, id: ++lastId };
  // One that comes back from its own dialog keeps its turn.
  useWaiting.setState((all) => ('id' in opening ? [waiting, ...all] : [...all, waiting]), true);
}

export function stopWaiting({ id }: PendingOpening): void {
  useWaiting.setState((all) => all.filter((it) => it.id !== id), true);
}

/** A text as the row of one trace, which is read as one whatever it looks like. */
export function asTraceFile(
  row: { trace: string; problem?: string; expected?: string },
  name: string,
): File {
  return new File([JSON.stringify(row)], name);
}
