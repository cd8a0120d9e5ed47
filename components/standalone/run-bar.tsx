import type { ReactElement, ReactNode } from 'react';
import { RunStatusBadge } from '@/components/run/run-badges';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { describeMethod } from '@/lib/client/method-names';

interface RunBarProps {
  lead?: ReactNode;
  /** These go after the run's status. */
  badges: ReactNode;
  children: ReactNode;
}

/** The heading of a run that has no server behind it, and so no links. */
export function RunBar({ lead, badges, children }: RunBarProps): ReactElement {
  const t = useT();
  const run = useRun((state) => state.run)!;
  return (
    <div className="@container shrink-0 border-b border-line bg-surface">
      <div className="flex min-h-13 flex-wrap items-center gap-x-3 gap-y-1 py-1.5 pr-2 pl-3">
        {lead}
        <div className="min-w-36 grow basis-0">
          <h1 title={run.name} className="truncate leading-tight font-semibold">
            {run.name}
          </h1>
          <p className="truncate text-xs text-muted">{t(describeMethod(run))}</p>
        </div>
        <div className="flex flex-wrap gap-1.5">
          <RunStatusBadge run={run} />
          {badges}
        </div>
        <div className="ml-auto flex items-center gap-1">{children}</div>
      </div>
    </div>
  );
}
