import Link from 'next/link';
import type { ReactElement, ReactNode } from 'react';
import { Section } from '@/components/diagnosis/section';
import { SmallModelLabel } from '@/components/local-model/small-model-label';
import { MoreRows } from '@/components/runs/more-rows';
import { useBatchRows } from '@/components/runs/use-rows';
import { Badge, FailureMessage, Progress, SimulatorLabel } from '@/components/ui';
import { formatMoment } from '@/lib/client/figures';
import { useLanguage, useT } from '@/lib/client/language';
import { BATCH_KIND_NAMES, RUN_STATUS_NAMES } from '@/lib/client/run-names';
import type { BatchView } from '@/lib/core';

export function BatchList(): ReactNode {
  const t = useT();
  const { rows: batches = [], showMore, error } = useBatchRows();
  if (error) return <FailureMessage error={error} />;
  if (batches.length === 0) return null;
  return (
    <Section title={t('Reports', '报告')}>
      <ul className="divide-y divide-line overflow-hidden rounded-2xl border border-line bg-surface">
        {batches.map((batch) => (
          <li key={batch.id}>
            <BatchRow batch={batch} />
          </li>
        ))}
      </ul>
      <MoreRows onClick={showMore} />
    </Section>
  );
}

function BatchRow({ batch }: { batch: BatchView }): ReactElement {
  const t = useT();
  const language = useLanguage((state) => state.language);
  const { id, name, kind, status, runs, solved, createdAt } = batch;
  return (
    <Link
      prefetch={false}
      href={`/batches/${id}`}
      className="flex flex-wrap items-center gap-x-3 gap-y-1.5 px-4 py-3 -outline-offset-2 hover:bg-canvas"
    >
      <span className="min-w-0 grow basis-64">
        <span className="block truncate text-sm font-medium">{name}</span>
        <span className="block text-xs text-muted">
          {t(BATCH_KIND_NAMES[kind])} · {formatMoment(createdAt, language)}
        </span>
      </span>
      {batch.simulated && <SimulatorLabel />}
      <SmallModelLabel models={batch.models} />
      {status !== 'ended' && <Badge tone="accent">{t(RUN_STATUS_NAMES[status])}</Badge>}
      <span className="flex w-56 items-center gap-3 text-xs text-muted tabular-nums">
        <Progress label={t('Solved', '已解出')} done={solved} total={runs} />
        <span className="w-28 shrink-0 text-right">
          {t(`${solved} of ${runs} solved`, `解出 ${solved} / ${runs}`)}
        </span>
      </span>
    </Link>
  );
}
