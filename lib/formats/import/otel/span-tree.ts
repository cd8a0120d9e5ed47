import type { ConversationPoint } from './conversations';
import type { SpanWork } from './span-work';
import type { DrawnToolCall } from './tool-calls';

/** How far up a span's ancestors are followed, so that a cycle or a deep chain costs little. */
const MOST_ANCESTORS = 100;
const LANE_LENGTH = 64;
/** Some SDKs round a start to the millisecond, and not an end. */
const SLACK_MS = 1;

/** A span that has come, or that a child has named. Only what later spans need is kept. */
export interface SpanNode {
  parent?: SpanNode;
  /** Unset until the span itself comes. */
  role?: SpanWork['role'];
  isRoot?: boolean;
  start: number;
  end: number;
  /** Until it is drawn. */
  work?: SpanWork;
  agent?: string;
  tool?: string;
  /** The tool call that it ran. */
  call?: DrawnToolCall;
  /** In a trace that is drawn span by span: its thought. */
  drawn?: number;
  /** The thought that holds its usage. */
  counted?: number;
  /** A model call is beneath it, and not inside a tool. */
  wraps?: boolean;
  /** Of the spans beneath it: the model calls, and whether any is a tool or has failed. */
  models: number;
  hasTool?: boolean;
  hasError?: boolean;
  /** The latest steps beneath it, other than those inside a tool. */
  lane?: Placed[];
  /** Thoughts beneath it whose agent's name may still come. */
  unnamed?: number[];
}

/** A model call or a tool call that has been drawn. */
export interface Placed {
  node: SpanNode;
  /** Where whatever follows it goes on. */
  point: ConversationPoint;
  followed?: boolean;
  /** A model call whose reply was not recorded. */
  silent?: boolean;
}

/** The spans of one trace by their parents, and which step came before which. */
export class SpanTree {
  private readonly nodes = new Map<string, SpanNode>();
  /** Every step, by its end. */
  private readonly steps: Placed[] = [];

  has(spanId: string): boolean {
    return this.nodes.get(spanId)?.role !== undefined;
  }

  add(work: SpanWork): SpanNode {
    const { span, role, tool } = work;
    const node = this.named(span.spanId);
    node.parent = span.parentId === undefined ? undefined : this.named(span.parentId);
    node.isRoot = !node.parent;
    node.role = role;
    node.work = work;
    node.agent = work.agent;
    node.tool = tool;
    node.start = span.start || span.end;
    node.end = Math.max(span.end, span.start);
    // Its children may have come first, so all that they told it is passed up.
    const models = node.models || Number(role === 'model');
    let wraps = role === 'model' || (node.wraps && role !== 'tool');
    for (const above of ancestorsOf(node)) {
      above.models += models;
      above.wraps ||= wraps;
      wraps &&= above.role !== 'tool';
      above.hasTool ||= node.hasTool || role === 'tool';
      above.hasError ||= node.hasError || work.error !== undefined;
    }
    if (role !== 'tool') for (const step of node.lane ?? []) addToLanes(node, step);
    return node;
  }

  place(step: Placed): void {
    this.steps.splice(countEndedBy(this.steps, step.node.end), 0, step);
    addToLanes(step.node, step);
  }

  /** What a span comes after: the nearest steps that were over by then, or else the tool it is in. */
  before(node: SpanNode): { steps: Placed[]; inside?: SpanNode; related: boolean } {
    let time = node.start;
    for (const above of ancestorsOf(node)) {
      const steps = latestIn(above.lane ?? [], time, node);
      if (steps.length > 0 || (above.isRoot && above.role !== 'tool')) {
        return {
          steps: steps.length > 0 ? steps : latestIn(this.steps, time, node),
          related: true,
        };
      }
      if (above.role === 'tool') return { steps: [], inside: above, related: true };
      if (above.role && above.start > 0) time = Math.min(time, above.start);
    }
    return { steps: latestIn(this.steps, time, node), related: false };
  }

  private named(spanId: string): SpanNode {
    let node = this.nodes.get(spanId);
    if (!node) this.nodes.set(spanId, (node = { start: 0, end: 0, models: 0 }));
    return node;
  }
}

export function ancestorsOf(node: SpanNode): SpanNode[] {
  const all: SpanNode[] = [];
  for (let at = node.parent; at && at !== node && all.length < MOST_ANCESTORS; at = at.parent) {
    all.push(at);
  }
  return all;
}

function addToLanes(from: SpanNode, step: Placed): void {
  for (const above of ancestorsOf(from)) {
    const lane = (above.lane ??= []);
    lane.splice(countEndedBy(lane, step.node.end), 0, step);
    if (lane.length > LANE_LENGTH) lane.shift();
    if (above.role === 'tool') return;
  }
}

function countEndedBy(steps: Placed[], time: number): number {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (steps[middle].node.end <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last step that was over by a time, with those that ran beside it and lead nowhere yet. */
function latestIn(steps: Placed[], time: number, { role }: SpanNode): Placed[] {
  // A streamed reply starts its tools before it ends.
  const isCaller = ({ node }: Placed): boolean =>
    role === 'tool' && node.role === 'model' && node.start <= time && node.end > time;
  const count = countEndedBy(steps, time + SLACK_MS);
  const caller = steps.slice(count, count + LANE_LENGTH).find(isCaller);
  if (caller) return [caller];
  const over = steps
    .slice(Math.max(0, count - LANE_LENGTH), count)
    .filter(({ node }) => node.end <= time || node.start < time);
  const last = over.at(-1);
  if (!last) return [];
  const loose = over.filter((it) => !it.followed && it.node.end > last.node.start + SLACK_MS);
  return loose.length > 0 ? loose : [last];
}
