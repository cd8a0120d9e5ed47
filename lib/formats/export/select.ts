import { InputError, say } from '@/lib/core';
import { keepOnly, type Figure } from './figure';
import type { FigureOptions } from './figure-options';
import { foldAway } from './fold';
import { overviewOf } from './overview';

/** What these options leave to be drawn of a run's figure. */
export function selectFrom(whole: Figure, options: FigureOptions): Figure {
  const { subtree, highlight = [] } = options;
  let figure: Figure = { ...whole, whole, options };
  if (subtree !== undefined) {
    checkIds(figure, 'subtree', [subtree]);
    const inside = new Set([subtree]);
    for (const { from, to, kind } of figure.links) {
      if (kind !== 'ref' && inside.has(from)) inside.add(to);
    }
    figure = keepOnly(figure, inside);
  }
  if (highlight.length > 0) checkIds(figure, 'highlight', highlight);
  return foldAway(overviewOf(figure));
}

function checkIds({ thoughts, tree }: Figure, field: string, ids: number[]): void {
  const drawn = new Set(thoughts.map(({ id }) => id));
  const id = ids.find((it) => !drawn.has(it));
  if (id === undefined) return;
  const last = tree.thoughts.length - 1;
  throw new InputError(
    id > last
      ? say(
          `${field}: there is no thought #${id} at this moment. The ids run from 0 to ${last}.`,
          `${field}：此刻没有想法 #${id}。编号从 0 到 ${last}。`,
        )
      : say(
          `${field}: thought #${id} is outside the part of the tree that is drawn.`,
          `${field}：想法 #${id} 不在所画的那部分树中。`,
        ),
  );
}
