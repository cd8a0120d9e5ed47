import { Columns3, FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpen } from '@/components/open/use-open';
import { Button, FileButton } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { askAbout, useUploads } from './uploads';

export function ImportButton({ label }: { label?: string }): ReactNode {
  const t = useT();
  const { mutate: open, isPending } = useOpen();
  if (useViewOnly()) return null;
  return (
    <FileButton
      icon={FileUp}
      busy={isPending}
      onFiles={(files) => open(files.map((file) => ({ file })))}
    >
      {label ?? t('Import a log', '导入日志')}
    </FileButton>
  );
}

/** On the batch of the file that was last imported by its fields, for as long as the page holds it. */
export function FieldsButton({ batch }: { batch: string }): ReactNode {
  const t = useT();
  const last = useUploads((state) => state.last);
  if (last?.batch !== batch) return null;
  return (
    <Button size="sm" icon={Columns3} onClick={() => askAbout(last)}>
      {t('Check the fields', '检查字段')}
    </Button>
  );
}
