import { apply, emptyTree, type RunEvent, type Tree } from '@/lib/core';

/** A moment worth finding again on the timeline. */
export interface Tick {
  seq: number;
  kind: 'edit' | 'backtrack';
}

/** The events of a run as far as they have arrived, and its tree at any moment. */
export class RunHistory {
  readonly events: RunEvent[] = [];
  readonly ticks: Tick[] = [];
  /** Whether each event begins a step, by its place in `events`. */
  private readonly beginsStep: boolean[] = [];
  private hasSteps = false;
  private readonly latest = emptyTree();
  private past = emptyTree();

  get head(): number {
    return this.events.length;
  }

  add(event: RunEvent): void {
    const { seq, type, by, slot } = event;
    this.events.push(event);
    this.hasSteps ||= type === 'step';
    // An imported log's events name no slot, and belong to the step before them.
    const belongs = slot !== undefined || (this.hasSteps && by === 'strategy' && type !== 'step');
    this.beginsStep.push(!belongs);
    if (by === 'user' && slot === undefined) this.ticks.push({ seq, kind: 'edit' });
    else if (type === 'backtrack') this.ticks.push({ seq, kind: 'backtrack' });
  }

  /** A new recording of the events up to a moment. */
  prefix(at: number): RunHistory {
    const copy = new RunHistory();
    for (const event of this.events.slice(0, at)) copy.add(event);
    return copy;
  }

  /** The tree is changed in place by later calls. Going forward costs only the events between. */
  treeAt(at: number): Tree {
    if (at < this.past.seq) this.past = emptyTree();
    const tree = at === this.head ? this.latest : this.past;
    while (tree.seq < at) apply(tree, this.events[tree.seq]);
    return tree;
  }

  /** The end of the step that follows a moment. */
  stepAfter(at: number): number {
    const next = this.beginsStep.indexOf(true, at + 1);
    return next < 0 ? this.head : next;
  }

  /** The end of the step before the one that a moment is in. */
  stepBefore(at: number): number {
    return Math.max(1, this.beginsStep.lastIndexOf(true, at - 1));
  }
}
