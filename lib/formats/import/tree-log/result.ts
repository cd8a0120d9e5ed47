import { parseNumber } from '@/lib/formats/text/parse-number';
import { nodeFields, stateText, type Snapshot } from './snapshot';

interface Path {
  /** The node that it ends at. */
  id: string;
  depth: number;
  /** The sum of its rewards, which is NaN if one is missing, and the last of them. */
  total: number;
  last: number;
}

/**
 * The path that LLM Reasoners returns with its default settings, where the snapshot decides that.
 * MCTS, whose edges have a Q, takes the finished path with the highest total reward. So does DFS,
 * but beam search goes by the last reward, and their logs look alike and leave cut leaves unmarked.
 */
export function defaultResult(snapshot: Snapshot): Path | undefined {
  const paths = finishedPaths(snapshot);
  if (paths.length === 0 || paths.some(({ total }) => Number.isNaN(total))) return undefined;
  const best = paths.reduce((a, b) => (b.total > a.total ? b : a));
  if (snapshot.edges.some(({ data }) => 'Q' in nodeFields(data))) return best;
  return paths.every(({ depth, last }) => depth <= best.depth && last <= best.last)
    ? best
    : undefined;
}

/** MCTS gives children to each state that it reaches, unless the state is terminal. */
function finishedPaths({ nodes, edges }: Snapshot): Path[] {
  const states = new Map(nodes.map(({ id, data }) => [id, data]));
  const out = new Map(nodes.map(({ id }): [string, Snapshot['edges']] => [id, []]));
  for (const edge of edges) out.get(edge.source)?.push(edge);
  const targets = new Set(edges.map(({ target }) => target));
  const roots = nodes.filter(({ id }) => !targets.has(id));
  // In a graph, a node has no one path.
  if (roots.length !== 1 || targets.size < edges.length) return [];

  const finished: Path[] = [];
  const stack: Path[] = [{ id: roots[0].id, depth: 0, total: 0, last: 0 }];
  for (let path = stack.pop(); path; path = stack.pop()) {
    const { id, depth, total } = path;
    const onward = out.get(id) ?? [];
    if (onward.length === 0 && depth > 0 && isReached(states.get(id))) finished.push(path);
    for (const { target, data } of [...onward].reverse()) {
      const last =
        parseNumber(nodeFields(data).reward ?? nodeFields(states.get(target)).reward) ?? NaN;
      stack.push({ id: target, depth: depth + 1, total: total + last, last });
    }
  }
  return finished;
}

/** People's own `node_data_factory` may say in words that a state is missing. */
function isReached(state: unknown): boolean {
  const text = stateText(state);
  return (
    text !== undefined && nodeFields(state).is_terminal !== false && !/not expanded/i.test(text)
  );
}
