import { z } from 'zod';
import { InputError, say } from '@/lib/core';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { parseNumber } from '@/lib/formats/text/parse-number';
import type { ThoughtRow } from '../plain/rows';

const id = z.union([z.number(), z.string()]).transform(String);
/** Keyed by id, or else a plain list. */
function tableOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value) => (isRecord(value) ? Object.values(value) : value), z.array(item));
}
const data = z.unknown().optional();

/** A node's `selected_edge` is left out: it is the greedy child or the last iteration's path. */
export const snapshotSchema = z.object({
  nodes: tableOf(z.object({ id, data })),
  edges: tableOf(z.object({ id, source: id, target: id, data })),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

const SCORE_NAMES = ['Q', 'reward', 'value', 'score'];

export function nodeFields(data: unknown): Record<string, unknown> {
  return isRecord(data) ? data : {};
}

export function snapshotRows({ nodes, edges }: Snapshot): ThoughtRow[] {
  const into = new Map(nodes.map((node): [string, Snapshot['edges']] => [node.id, []]));
  for (const edge of edges) {
    if (!into.has(edge.target)) throw noSuchNode(edge.id, edge.target);
    into.get(edge.target)?.push(edge);
  }
  return nodes.map((node): ThoughtRow => {
    const incoming = into.get(node.id) ?? [];
    const [onEdge, onNode] = [nodeFields(incoming[0]?.data), nodeFields(node.data)];
    const figures = [onEdge, onNode].flatMap((it) =>
      SCORE_NAMES.map((name) => parseNumber(it[name])),
    );
    return {
      place: say(`node ${node.id}`, `节点 ${node.id}`),
      id: node.id,
      parents: incoming.map(({ source }) => source),
      text: stateText(node.data) ?? stateText(onEdge.action),
      score: figures.find((figure) => figure !== undefined),
      extra: { ...onNode, ...onEdge },
    };
  });
}

/** A state may be anything. One that the search has not reached is empty, and has no text. */
export function stateText(state: unknown): string | undefined {
  const fields = isRecord(state) ? Object.entries(state) : [['', state]];
  const known = fields.filter(([, value]) => (value ?? '') !== '');
  if (known.length < 2) return known.map(([, value]) => asText(value))[0];
  return known.map(([name, value]) => `${name}: ${asText(value)}`).join('\n');
}

function noSuchNode(edge: string, node: string): InputError {
  return new InputError(
    say(
      `edge ${edge} leads to ${node}, but there is no such node.`,
      `边 ${edge} 指向 ${node}，但没有这个节点。`,
    ),
  );
}
