import { Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { withQuery } from '@/components/diagnosis/queries';
import { Button, Dialog, Notice, toast, WorkStatus } from '@/components/ui';
import { downloadFile } from '@/lib/client/export-file';
import { useLanguage, useT } from '@/lib/client/language';
import { useWork } from '@/lib/client/use-work';
import { isCancelled, phraseOf, say, type Phrase } from '@/lib/core';
import { LeaveOutPrompts } from './leave-out-prompts';

const FORMATS = {
  html: say(
    'One page that opens offline at this report, and leads to the runs behind it.',
    '单个网页，可离线打开这份报告，并查看它背后的各次运行。',
  ),
  json: say(
    'Import it into another thoughtscope for the same reports, with labels, notes and experiments.',
    '导入另一个 thoughtscope，可得到同样的报告，以及标注、笔记和实验。',
  ),
};

interface BatchExportProps {
  batch: string;
}

export function BatchExport(props: BatchExportProps): ReactElement {
  const t = useT();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" icon={Download} onClick={() => setOpen(true)}>
        {t('Export', '导出')}
      </Button>
      {open && <BatchExportDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function BatchExportDialog(props: BatchExportProps & { onClose(): void }): ReactElement {
  const { batch, onClose } = props;
  const t = useT();
  const language = useLanguage((state) => state.language);
  const work = useWork();
  const [bare, setBare] = useState(false);
  const [failure, setFailure] = useState<Phrase>();
  const save = async (format: string): Promise<void> => {
    const query = { format, language, prompts: !bare, view: location.search.slice(1) };
    setFailure(undefined);
    try {
      const url = withQuery(`/api/batches/${batch}/export`, query);
      for (const advice of await work.run((it) => downloadFile(url, it))) toast(advice, 'warn');
      onClose();
    } catch (error) {
      if (!isCancelled(error)) setFailure(phraseOf(error));
    }
  };
  return (
    <Dialog title={t('Export the batch', '导出批次')} onClose={onClose}>
      <div className="flex flex-col gap-4">
        <LeaveOutPrompts checked={bare} onChange={setBare} />
        {Object.entries(FORMATS).map(([format, summary]) => (
          <div key={format} className="flex items-center gap-3">
            <Button
              icon={Download}
              variant={format === 'html' ? 'primary' : 'secondary'}
              className="w-24"
              aria-describedby={`export-${format}`}
              disabled={work.isWorking}
              onClick={() => void save(format)}
            >
              {format.toUpperCase()}
            </Button>
            <p id={`export-${format}`} className="text-sm">
              {t(summary)}
            </p>
          </div>
        ))}
        <WorkStatus work={work} label={t('Making the file', '正在生成文件')} />
        {failure && <Notice tone="bad">{t(failure)}</Notice>}
      </div>
    </Dialog>
  );
}
