import TinyQueue from 'tinyqueue';
import {
  byScore,
  isLive,
  isRuledOut,
  type CommonOptions,
  type Thought,
  type Tree,
} from '@/lib/core';
import { hasSearchedTwin, isSolution, needsExpansion } from './rules';

/** A person asked for this thought to be expanded now. */
export function isUrgent(thought: Thought): boolean {
  return thought.retry || thought.userMark?.mark === 'kept';
}

/** Among equal scores the deeper thought goes first, since it is nearer to an answer. */
function byPromise(a: Thought, b: Thought): number {
  return byScore(a, b) || b.depth - a.depth || a.id - b.id;
}

/** The open thoughts of a tree, best first. Expanded ones leave when they reach the top. */
export class Frontier {
  /** The first solution that has been seen. */
  solution?: Thought;
  private known = 0;
  private urgent: Thought[] = [];
  private readonly queue = new TinyQueue<Thought>([], byPromise);

  constructor(private readonly tree: Tree) {}

  /** The thoughts born since the last `add` that the rules allow. It notes a solution among them. */
  newcomers(): Thought[] {
    const fresh = this.tree.thoughts.slice(this.known).filter((it) => !isRuledOut(it));
    this.solution ??= fresh.find(isSolution);
    return fresh;
  }

  add(newcomers: Thought[], { maxDepth }: CommonOptions): void {
    for (const thought of newcomers.filter((it) => isLive(it) && it.ruling !== 'solved')) {
      if (isUrgent(thought) && needsExpansion(thought, maxDepth)) this.urgent.push(thought);
      else if (thought.final || needsExpansion(thought, maxDepth)) this.queue.push(thought);
    }
    this.known = this.tree.thoughts.length;
  }

  /** The best thought, and those passed over on the way because their states have been searched. */
  best(options: CommonOptions): { best?: Thought; twins: Thought[] } {
    const { tree, queue } = this;
    this.urgent = this.urgent.filter((thought) => needsExpansion(thought, options.maxDepth));
    const twins: Thought[] = [];
    let best = this.urgent.at(0) ?? queue.peek();
    while (best && !best.final && !isUrgent(best)) {
      if (isLive(best) && hasSearchedTwin(tree, best, options)) twins.push(best);
      else if (isLive(best) && needsExpansion(best, options.maxDepth)) break;
      queue.pop();
      best = queue.peek();
    }
    return { best, twins };
  }
}
