import type { ReactElement } from 'react';
import { Notice, SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { counted, type BatchView } from '@/lib/core';
import type { Diagnosis } from '@/lib/diagnosis';
import { FindOut } from './find-out';

/** Under a report's headline: how many runs have no cause, and the way to find it. */
export function BatchRollouts(props: { batch: BatchView; report: Diagnosis }): ReactElement {
  const { batch, report } = props;
  const t = useT();
  // A data set's labelled solutions are no failed searches.
  const unknown = report.labelled ? 0 : report.undiagnosed.unknown;
  return (
    <>
      {report.simulated && !batch.simulated && (
        <Notice tone="warn" actions={<SimulatorLabel />}>
          {t(
            'This report counts rollouts by the simulator, so do not believe its causes. Find out again with a real model, or delete them.',
            '这份报告计入了模拟器的推演，其中的原因并不可信。请用真实模型重新查明，或删除这些推演。',
          )}
        </Notice>
      )}
      {/* It stays mounted, or its dialog would close as the last run is diagnosed. */}
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 text-sm empty:hidden">
        {unknown > 0 && (
          <p className="font-medium">
            {t(`Undiagnosed: ${counted(unknown, 'run')}.`, `原因不明：${unknown} 次运行。`)}
          </p>
        )}
        <FindOut
          primary
          subject={{ batch: batch.id }}
          wanted={unknown > 0 && !report.trials}
          imported={batch.limits === null}
        />
      </div>
    </>
  );
}
