import clsx from 'clsx';
import { ChevronRight, Trash2 } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactElement } from 'react';
import { SmallModelLabel } from '@/components/local-model/small-model-label';
import { buttonClass, FailureMessage, IconButton, Loading, SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { batchDetails } from '@/lib/client/run-rows';
import type { BatchView } from '@/lib/core';
import { DeleteBatchDialog } from './run-dialogs';
import { RunList } from './run-list';
import { useRunRows } from './use-rows';

interface BatchGroupProps {
  batch: BatchView;
  /** What found the batch, which then starts open on the runs that match. */
  search: string;
}

export function BatchGroup({ batch, search }: BatchGroupProps): ReactElement {
  const t = useT();
  const viewOnly = useViewOnly();
  const [toggled, setToggled] = useState<boolean>();
  const [deleting, setDeleting] = useState(false);
  const open = toggled ?? search !== '';
  return (
    <div className="overflow-hidden rounded-xl border border-line bg-surface">
      <div
        className={clsx(
          'flex flex-wrap items-center justify-end gap-2 p-2',
          open && 'border-b border-line',
        )}
      >
        <button
          type="button"
          aria-expanded={open}
          className="flex min-w-0 grow basis-64 cursor-pointer items-center gap-2 rounded-lg p-1 text-left"
          onClick={() => setToggled(!open)}
        >
          <ChevronRight
            aria-hidden
            className={clsx('size-4 shrink-0 text-muted transition-transform', open && 'rotate-90')}
          />
          <span className="min-w-0">
            <span className="block truncate text-sm font-medium">{batch.name}</span>
            <span className="block truncate text-xs text-muted">{t(batchDetails(batch))}</span>
          </span>
        </button>
        {batch.simulated && <SimulatorLabel />}
        <SmallModelLabel models={batch.models} />
        <Link
          prefetch={false}
          href={`/batches/${batch.id}`}
          className={buttonClass('secondary', 'sm')}
        >
          {t('Results', '结果')}
        </Link>
        {!viewOnly && (
          <IconButton
            icon={Trash2}
            label={t('Delete the batch', '删除批次')}
            onClick={() => setDeleting(true)}
          />
        )}
      </div>
      {open && <BatchRuns batch={batch} search={search} />}
      {deleting && <DeleteBatchDialog batch={batch} onClose={() => setDeleting(false)} />}
    </div>
  );
}

function BatchRuns({ batch, search }: BatchGroupProps): ReactElement {
  const { rows, showMore, error } = useRunRows(search, batch);
  if (rows) return <RunList runs={rows} onMore={showMore} />;
  return error ? <FailureMessage error={error} /> : <Loading />;
}
