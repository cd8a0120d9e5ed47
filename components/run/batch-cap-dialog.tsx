import type { ReactElement } from 'react';
import { JobControls } from '@/components/diagnosis/job-controls';
import { useServed } from '@/components/diagnosis/queries';
import { Dialog, FailureMessage, Loading } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useSession } from '@/lib/client/run-context';
import type { BatchView } from '@/lib/core';

/** Changes the caps of the batch that holds this run, and resumes this run alone. */
export function BatchCapDialog({
  batch,
  onClose,
}: {
  batch: string;
  onClose(): void;
}): ReactElement {
  const t = useT();
  const session = useSession();
  const { data, error } = useServed<BatchView>(`/api/batches/${batch}`);
  const send = async (_: string, changes?: object): Promise<void> => {
    await api.post(`/api/batches/${batch}/commands`, { type: 'limit', ...changes });
    onClose();
    await session.resume();
  };
  return (
    <Dialog
      title={t("Raise the batch's cap", '调高批次的上限')}
      description={t(
        'The cap counts all that the batch has used so far. Only this run is resumed.',
        '上限针对整个批次，包括已经用掉的部分。只会继续这一次运行。',
      )}
      onClose={onClose}
    >
      {data?.limits ? (
        <div className="flex flex-col gap-4">
          <JobControls status="paused" caps={data.limits} send={send} />
          <a href={`/batches/${batch}`} className="text-sm wrap-anywhere text-accent underline">
            {t(`Open the batch "${data.name}"`, `打开批次“${data.name}”`)}
          </a>
        </div>
      ) : error ? (
        <FailureMessage error={error} />
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}
