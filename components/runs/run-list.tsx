import { GitFork, Pencil, Trash2 } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactElement } from 'react';
import { Caveats, RunStatusBadge } from '@/components/run/run-badges';
import { IconButton } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { linkToRun } from '@/lib/client/run-link';
import { runDetails } from '@/lib/client/run-rows';
import type { Run } from '@/lib/core';
import { MoreRows } from './more-rows';
import { DeleteRunDialog, RenameDialog } from './run-dialogs';

export function RunList({ runs, onMore }: { runs: Run[]; onMore?: () => void }): ReactElement {
  return (
    <div className="divide-y divide-line">
      <ul className="divide-y divide-line">
        {runs.map((run) => (
          <RunRow key={run.id} run={run} />
        ))}
      </ul>
      <MoreRows onClick={onMore} />
    </div>
  );
}

function RunRow({ run }: { run: Run }): ReactElement {
  const t = useT();
  const viewOnly = useViewOnly();
  const [dialog, setDialog] = useState<'rename' | 'delete' | null>(null);
  const close = (): void => setDialog(null);
  const { id, name, label, forkOf } = run;
  return (
    <li className="relative flex flex-wrap items-center gap-x-3 gap-y-1 py-2.5 pr-2 pl-4 hover:bg-canvas">
      <div className="min-w-0 grow basis-64">
        <Link
          prefetch={false}
          href={linkToRun(id)}
          className="flex items-center gap-1.5 rounded text-sm font-medium after:absolute after:inset-0"
        >
          {label && !name.includes(label) && (
            <span title={label} className="max-w-32 shrink-0 truncate text-muted">
              {label}
            </span>
          )}
          <span className="truncate [word-spacing:0.08em]">{name}</span>
          {forkOf && (
            <GitFork
              role="img"
              aria-label={t('a fork', '分叉')}
              className="size-3.5 shrink-0 text-user"
            />
          )}
        </Link>
        <p className="text-xs wrap-anywhere text-muted">{t(runDetails(run))}</p>
      </div>
      <div className="flex gap-1.5 max-sm:grow">
        <Caveats run={run} />
        <RunStatusBadge run={run} />
      </div>
      {!viewOnly && (
        <div className="relative flex">
          <IconButton
            icon={Pencil}
            label={t('Rename', '重命名')}
            onClick={() => setDialog('rename')}
          />
          <IconButton
            icon={Trash2}
            label={t('Delete', '删除')}
            onClick={() => setDialog('delete')}
          />
        </div>
      )}
      {dialog === 'rename' && <RenameDialog run={run} onClose={close} />}
      {dialog === 'delete' && <DeleteRunDialog run={run} onClose={close} />}
    </li>
  );
}
