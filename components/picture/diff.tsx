import clsx from 'clsx';
import type { ReactElement } from 'react';
import type { Of } from './rows';

/** What a card shows of each change, so that a long one does not hide the next. */
const EXCERPT = 60;

/** A card has room for the changes alone. */
export function DiffPicture({ parts, whole }: Of<'diff'> & { whole: boolean }): ReactElement {
  const changes = parts.filter(({ change, text }) => change && text.trim());
  const brief = !whole && changes.length > 0;
  const excerpt = (text: string, index: number): string =>
    index < changes.length - 1 && text.length > EXCERPT ? `${text.slice(0, EXCERPT)}…` : text;
  const shown = brief
    ? changes.map((it, index) => ({ ...it, text: excerpt(it.text.trim(), index) }))
    : parts;
  return (
    <div
      className={clsx(
        'wrap-anywhere text-muted',
        whole
          ? 'rounded-lg border border-line p-2 font-mono text-xs leading-relaxed whitespace-pre-wrap'
          : 'line-clamp-4 leading-[1.4]',
      )}
    >
      {shown.map(({ text, change }, index) => {
        const Part = change === 'added' ? 'ins' : change === 'removed' ? 'del' : 'span';
        const look = clsx(
          change === 'added' && 'bg-good-soft text-good decoration-good/50 underline-offset-2',
          change === 'removed' && 'bg-bad-soft text-bad',
          brief && 'mr-[0.4em]',
        );
        return (
          <Part key={index} className={look}>
            {text}
          </Part>
        );
      })}
    </div>
  );
}
