import { Pin, PinOff } from 'lucide-react';
import Link from 'next/link';
import type { ReactElement, ReactNode } from 'react';
import { Button, Empty, FailureMessage, IconButton, Loading, RichText } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { formatCount } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import { type ListedCandidate, type Truth, type Viability } from '@/lib/diagnosis';
import { depthName } from './names';
import { momentOf, useChange, usePins, type GrowingList } from './queries';
import { TruthBadge } from './truth-badge';

type Listed = Pick<
  ListedCandidate,
  'run' | 'node' | 'seq' | 'text' | 'label' | 'input' | 'depth'
> & {
  truth: Viability;
  verdicts?: Truth;
};

interface ThoughtListProps<T> {
  list: GrowingList<T>;
  /** What became of the thought. */
  detail(thought: T): ReactNode;
  canPin(thought: T): boolean;
}

/** Thoughts from many runs. Each opens on the canvas, at the moment that settled its fate. */
export function ThoughtList<T extends Listed>(props: ThoughtListProps<T>): ReactElement {
  const { list, detail, canPin } = props;
  const t = useT();
  const { total, thoughts, error, more } = list;
  if (error) return <FailureMessage error={error} />;
  if (total === undefined) return <Loading />;
  if (total === 0) return <Empty>{t('There are none.', '一个也没有。')}</Empty>;
  const [shown, all] = [thoughts.length, total].map(formatCount);
  return (
    <>
      <ul className="divide-y divide-line">
        {thoughts.map((thought, index) => (
          <li key={index} className="flex items-center gap-1">
            <Link
              href={momentOf(thought)}
              prefetch={false}
              className="flex min-w-0 grow flex-wrap items-center gap-x-3 gap-y-1 rounded-lg p-2 -outline-offset-2 hover:bg-sunken"
            >
              <span className="min-w-0 grow basis-56">
                <span className="line-clamp-2 text-sm font-medium wrap-anywhere">
                  {thought.text ? (
                    <RichText inline text={thought.text} />
                  ) : (
                    t('(an empty line)', '（空行）')
                  )}
                </span>
                <span className="block truncate text-xs text-muted">
                  {[thought.label, excerpt(thought.input, 200), t(depthName(thought.depth))]
                    .filter(Boolean)
                    .join(' · ')}
                </span>
              </span>
              <TruthBadge truth={thought.truth} verdicts={thought.verdicts} />
              {detail(thought)}
            </Link>
            <span className="w-7 shrink-0">{canPin(thought) && <PinButton {...thought} />}</span>
          </li>
        ))}
      </ul>
      <p className="mt-2 flex min-h-7 items-center justify-between px-2 text-xs text-muted">
        {t(`${shown} of ${all}`, `${shown} / ${all}`)}
        {more && (
          <Button size="sm" onClick={more}>
            {t('Show more', '显示更多')}
          </Button>
        )}
      </p>
    </>
  );
}

/** Adds a thought to the regression set, or takes it out. */
export function PinButton({ run, node }: { run: string; node: number }): ReactNode {
  const t = useT();
  const pin = usePins().find(({ from }) => from?.run === run && from.node === node);
  const toggle = useChange(() =>
    pin ? api.delete(`/api/pins/${pin.id}`) : api.post('/api/pins', { run, node }),
  );
  if (useViewOnly()) return null;
  return (
    <IconButton
      size="sm"
      icon={pin ? PinOff : Pin}
      label={t('Pin for regression checks', '固定，用于回归检查')}
      aria-pressed={pin !== undefined}
      onClick={() => toggle.mutate()}
    />
  );
}
