import type { LiveCall } from '@/lib/client/run-state';
import type { Phrase, Tree } from '@/lib/core';

interface OverlayNote {
  /** Whether a solution can still be reached from the thought. */
  viable?: boolean;
  /** A few words, shown on the card. */
  label?: Phrase;
}

/** What a diagnosis or a lesson has to say about a tree. A new object redraws it. */
export interface CanvasOverlay {
  /** A Map will do. Only the thoughts on screen are asked for. */
  notes?: { get(id: number): OverlayNote | undefined };
  /** Ringed, never folded, and framed by the camera. */
  highlighted?: readonly number[];
  /** What a sentence beside the canvas speaks of. Never folded, and kept in view with the selection. */
  cited?: readonly number[];
}

export interface TreeCanvasProps {
  /** The moment to show. It may be changed in place, or replaced by another moment of the run. */
  tree: Tree;
  /** Changes whenever `tree` or `whole` was changed in place. */
  version: number;
  /** The same run at its latest. Cards take their places from it, so scrubbing moves nothing. */
  whole?: Tree;
  selected: number | null;
  onSelect(id: number | null): void;
  /** The calls that are under way. */
  calls?: readonly LiveCall[];
  overlay?: CanvasOverlay;
  /** For a projector. */
  largeType?: boolean;
}
