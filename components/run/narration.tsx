import clsx from 'clsx';
import { History } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { narrate } from '@/lib/client/narration';
import { useRun, useSession, useTree } from '@/lib/client/run-context';
import { isPlaying } from '@/lib/client/run-state';
import { RunEnding } from './ending';
import { OfferButton } from './offer';

/** One sentence on what just happened and why; at the end, the outcome. */
export function Narration({ children }: { children?: ReactNode }): ReactElement {
  const t = useT();
  const session = useSession();
  const tree = useTree();
  const event = useRun((state) => state.events[state.tree.seq - 1]);
  const playing = useRun(isPlaying);
  const following = useRun((state) => state.following);
  const { sentence, result, byUser } = narrate(tree, event);
  return (
    <div className="flex min-h-16 shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-t border-line bg-surface px-4 py-1.5">
      <div
        role="status"
        aria-label={t('What just happened', '刚刚发生了什么')}
        // While it plays, a screen reader could not keep up.
        aria-live={playing ? 'off' : 'polite'}
        className="min-w-0 grow basis-64 wrap-anywhere"
      >
        {tree.end ? (
          <RunEnding end={tree.end} />
        ) : (
          <>
            <p
              className={clsx(
                'text-[0.9375rem] leading-snug font-medium presenting:text-lg',
                byUser && 'text-user',
              )}
            >
              {t(sentence)}
            </p>
            {result && (
              <p
                className={clsx(
                  'mt-0.5 text-xs',
                  byUser ? 'line-clamp-4' : 'line-clamp-1 text-muted',
                )}
              >
                {t(result)}
              </p>
            )}
          </>
        )}
      </div>
      <OfferButton offer={tree.effect?.offer} />
      {!following && (
        <Button size="sm" icon={History} onClick={() => session.seek(Infinity)}>
          {t('Return to now', '回到现在')}
        </Button>
      )}
      {children}
    </div>
  );
}
