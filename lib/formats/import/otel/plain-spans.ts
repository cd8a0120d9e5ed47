import { factsFrom } from '../imported-log';
import { ancestorsOf, type SpanNode } from './span-tree';
import { factsOf } from './steps';
import type { TraceLog } from './trace-log';

/** A trace with no model and no tool has no other story than its spans, so each is a thought. */
export function drawPlainSpans(log: TraceLog, nodes: SpanNode[]): void {
  const byStart = nodes.toSorted((a, b) => a.start - b.start || b.end - a.end);
  // Clocks of different machines may start a child before its parent.
  for (const node of byStart)
    for (const it of [...ancestorsOf(node).reverse(), node]) draw(log, it);
}

function draw(log: TraceLog, node: SpanNode): void {
  const { work } = node;
  if (!work) return;
  node.work = undefined;
  log.now = node.end;
  const { span, duration, error } = work;
  const facts = [...factsOf(work), ...(factsFrom(span.attributes) ?? [])];
  if (node.isRoot && log.thought(0).facts === undefined) {
    node.drawn = 0;
    return log.amend({ node: 0, facts, error });
  }
  node.drawn = log.draw([node.parent?.drawn ?? 0], {
    kind: 'step',
    text: span.name,
    duration,
    error,
    facts,
  });
}
