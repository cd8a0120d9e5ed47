import { Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button, onDemand } from '@/components/ui';
import { useT } from '@/lib/client/language';
import type { ExportProps } from './export-source';

const ExportDialog = onDemand(async () => (await import('./export-dialog')).ExportDialog);

export function ExportButton({
  onOpen,
  ...props
}: ExportProps & { onOpen?(): void }): ReactElement {
  const t = useT();
  const [isOpen, setOpen] = useState(false);
  const open = (): void => {
    onOpen?.();
    setOpen(true);
  };
  return (
    <>
      <Button icon={Download} aria-haspopup="dialog" onClick={open}>
        <span className="@max-2xl:sr-only">{t('Export', '导出')}</span>
      </Button>
      {isOpen && <ExportDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
