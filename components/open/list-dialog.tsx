import { useRouter } from 'next/navigation';
import type { ReactElement } from 'react';
import { NewBatchDialog } from '@/components/batch/new-batch-dialog';
import { stopWaiting, type PendingOpening } from './openings';
import { SomethingElse } from './something-else';

/** A list that was pasted or dropped, as a batch that has yet to be started. */
export function ListDialog({ waiting }: { waiting: PendingOpening }): ReactElement {
  const router = useRouter();
  const { file, recognised, onOpened } = waiting;
  const close = (): void => stopWaiting(waiting);
  return (
    <NewBatchDialog
      given={{ file, task: recognised.task }}
      aside={<SomethingElse opening={waiting} onLeave={close} />}
      onClose={close}
      onStarted={({ id }) => {
        close();
        onOpened?.();
        router.push(`/batches/${id}`);
      }}
    />
  );
}
