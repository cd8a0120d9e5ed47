import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, ConfirmDialog, Dialog, Form, TextField, toastError } from '@/components/ui';
import { api } from '@/lib/client/http';
import { runUrl } from '@/lib/client/http-backend';
import { useT } from '@/lib/client/language';
import { useRefreshRuns } from '@/lib/client/queries';
import { clip, counted, phraseOf, type BatchView, type Run } from '@/lib/core';

interface RunDialogProps {
  run: Run;
  onClose(): void;
}

export function RenameDialog({ run, onClose }: RunDialogProps): ReactElement {
  const t = useT();
  const refreshRuns = useRefreshRuns();
  const [name, setName] = useState(run.name);
  const renaming = useMutation({
    mutationFn: () => api.patch(runUrl(run.id), { name }),
    onSuccess() {
      refreshRuns();
      onClose();
    },
  });
  const submit = (): void => {
    renaming.mutate();
  };
  return (
    <Dialog title={t('Rename the run', '重命名运行')} onClose={onClose}>
      <Form className="flex flex-col gap-4" onSubmit={submit}>
        <TextField
          label={t('Name', '名称')}
          error={renaming.error && t(phraseOf(renaming.error))}
          value={name}
          onChange={setName}
        />
        <Button type="submit" variant="primary" className="self-end" disabled={!name.trim()}>
          {t('Save', '保存')}
        </Button>
      </Form>
    </Dialog>
  );
}

interface DeleteProps {
  onClose(): void;
  onDeleted?(): void;
}

function DeleteDialog(
  props: DeleteProps & { name: string; url: string; children: ReactNode },
): ReactElement {
  const { url, onClose, onDeleted, children } = props;
  const t = useT();
  const refreshRuns = useRefreshRuns();
  const name = clip(props.name, 40);
  return (
    <ConfirmDialog
      title={t(`Delete “${name}”?`, `删除“${name}”？`)}
      action={t('Delete', '删除')}
      onConfirm={() => void api.delete(url).then(onDeleted, toastError).finally(refreshRuns)}
      onClose={onClose}
    >
      {children}
    </ConfirmDialog>
  );
}

export function DeleteRunDialog({ run, ...rest }: DeleteProps & { run: Run }): ReactElement {
  const t = useT();
  return (
    <DeleteDialog {...rest} name={run.name} url={runUrl(run.id)}>
      {t(
        'Its events and stored replies go for good. Its forks stay.',
        '它的事件和已保存的回复将被永久删除。它的分叉会保留。',
      )}
    </DeleteDialog>
  );
}

export function DeleteBatchDialog({
  batch,
  ...rest
}: DeleteProps & { batch: BatchView }): ReactElement {
  const t = useT();
  return (
    <DeleteDialog {...rest} name={batch.name} url={`/api/batches/${batch.id}`}>
      {t(
        `The batch goes for good, with ${counted(batch.runs, 'run')}. Forks of them stay.`,
        `这个批次及其 ${batch.runs} 次运行将被永久删除。它们的分叉会保留。`,
      )}
    </DeleteDialog>
  );
}
