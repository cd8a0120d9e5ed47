import type { ReactNode } from 'react';
import { SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { counted, type BatchView } from '@/lib/core';
import type { Diagnosis } from '@/lib/diagnosis';
import { FindOut } from './find-out';
import { isSimulated, useRolloutJobs } from './jobs';

/** Under a report's headline: how many runs have no cause, and the way to find it. */
export function BatchRollouts({
  batch,
  report,
}: {
  batch: BatchView;
  report: Diagnosis;
}): ReactNode {
  const t = useT();
  const subject = { batch: batch.id };
  const jobs = useRolloutJobs(subject);
  const { unknown } = report.undiagnosed;
  if (unknown === 0 && jobs.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2 text-sm">
      <p className="font-medium">
        {unknown > 0
          ? t(`Undiagnosed: ${counted(unknown, 'run')}.`, `原因不明：${unknown} 次运行。`)
          : t('This report rests in part on rollouts.', '这份报告有一部分依据推演的结果。')}
      </p>
      {jobs.length > 0 && jobs.every(isSimulated) && <SimulatorLabel />}
      <FindOut primary subject={subject} wanted={unknown > 0} imported={batch.kind !== 'run'} />
    </div>
  );
}
