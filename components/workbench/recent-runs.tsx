import clsx from 'clsx';
import type { MouseEvent, ReactNode } from 'react';
import { RunStatusBadge } from '@/components/run/run-badges';
import { Heading } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useRuns } from '@/lib/client/queries';
import { linkToRun } from '@/lib/client/run-link';
import { catalogueTitle } from '@/lib/client/method-names';
import { modelName } from '@/lib/client/run-names';

interface RecentRunsProps {
  current?: string;
  onOpen(id: string): void;
}

export function RecentRuns({ current, onOpen }: RecentRunsProps): ReactNode {
  const t = useT();
  const { data: runs = [] } = useRuns('batch=none&limit=8');
  if (runs.length === 0) return null;
  const open = (event: MouseEvent, id: string): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (id !== current) onOpen(id);
  };
  return (
    <nav aria-label={t('Recent runs', '最近的运行')} className="border-t border-line p-2 pt-3">
      <div className="px-2 pb-1">
        <Heading>{t('Recent runs', '最近的运行')}</Heading>
      </div>
      {runs.map((run) => (
        <a
          key={run.id}
          href={linkToRun(run.id)}
          aria-current={run.id === current ? 'page' : undefined}
          className={clsx(
            'flex items-center gap-2 rounded-lg px-2 py-1.5 hover:bg-canvas',
            run.id === current && 'bg-canvas',
          )}
          onClick={(event) => open(event, run.id)}
        >
          <span className="min-w-0 grow">
            <span className="block truncate text-sm font-medium [word-spacing:0.08em]">
              {run.name}
            </span>
            <span className="block truncate text-xs text-muted">
              {run.simulated ? t('simulator', '模拟器') : t(modelName(run.model))} ·{' '}
              {t(catalogueTitle('strategies', run.strategy))}
              {run.forkOf && ` · ${t('fork', '分叉')}`}
            </span>
          </span>
          <RunStatusBadge run={run} />
        </a>
      ))}
    </nav>
  );
}
