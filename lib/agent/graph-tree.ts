import type { PersonEdit } from '@/lib/core';

export interface GraphConfig {
  configurable?: Record<string, unknown>;
}

export interface GraphSnapshot {
  values: unknown;
  config: GraphConfig;
  tasks: { name: string }[];
}

/** Where a graph must start again. `added` is a person's thought, which is its new input. */
export interface Fork {
  from: GraphSnapshot;
  added?: string;
  /** The thought that was asked for has no checkpoint, or is pruned. */
  earlier: boolean;
}

/** A graph's thoughts and their checkpoints. Only the last thought of a step has one. */
export class GraphTree {
  tip = 0;
  readonly checkpoints = new Map<number, GraphSnapshot>();
  private readonly parents = new Map<number, number>();
  private readonly pruned = new Set<number>();
  private readonly added = new Map<number, string>();

  constructor(private readonly input: string) {}

  /** What the tip already shows of the graph's input. */
  get inputShown(): string | undefined {
    return this.tip === 0 ? this.input : this.added.get(this.tip);
  }

  grow(ids: number[]): void {
    for (const id of ids) {
      this.parents.set(id, this.tip);
      this.tip = id;
    }
  }

  /** Moves the tip to where a person's edits send the graph, if that is elsewhere. */
  follow(edits: PersonEdit[]): Fork | undefined {
    for (const { type, node, text, parent = 0, marks = [] } of edits) {
      if (type === 'add') {
        this.parents.set(node, parent);
        this.added.set(node, text);
      }
      for (const { nodes, mark } of marks) {
        for (const id of nodes) this.pruned[mark === 'pruned' ? 'add' : 'delete'](id);
      }
    }
    const isLive = (id: number): boolean => this.livePath(id).at(-1) === id;
    const sent = edits.filter(({ type }) => type === 'backtrack' || type === 'add');
    const target = sent.findLast(({ node }) => isLive(node))?.node ?? this.tip;
    if (target === this.tip && isLive(target)) return undefined;
    const saved = this.livePath(target).findLast((id) => this.checkpoints.has(id));
    if (saved === undefined) return undefined;
    const added = saved !== target && isLive(target) ? this.added.get(target) : undefined;
    this.tip = added === undefined ? saved : target;
    return { from: this.checkpoints.get(saved)!, added, earlier: this.tip !== target };
  }

  /** From the root towards a thought, for as long as nothing is pruned. */
  private livePath(id: number): number[] {
    const path: number[] = [];
    for (let at: number | undefined = id; at !== undefined; at = this.parents.get(at)) {
      if (this.pruned.has(at)) path.length = 0;
      else path.push(at);
    }
    return path.reverse();
  }
}
