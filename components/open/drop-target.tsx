import { FileUp } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { ImportStatus } from '@/components/runs/import-status';
import { useUploads } from '@/components/runs/uploads';
import { onDemand } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useWaiting } from './openings';
import { useOpen } from './use-open';

const FieldsDialog = onDemand(
  async () => (await import('@/components/runs/fields-dialog')).default,
);
const ListDialog = onDemand(async () => (await import('./list-dialog')).ListDialog);
const ChoiceDialog = onDemand(async () => (await import('./choice-dialog')).ChoiceDialog);

/** Takes the files that are dropped or pasted anywhere, unless something on the page took them. */
export function DropTarget(): ReactElement {
  const t = useT();
  const { mutate: open } = useOpen();
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const take = (files: FileList): void => open([...files].map((file) => ({ file })));
    const onDrag = (event: DragEvent): void => {
      const { type, dataTransfer } = event;
      const ours = dataTransfer?.types.includes('Files') === true && !event.defaultPrevented;
      setHovering(ours && type === 'dragover');
      if (!ours) return;
      event.preventDefault();
      if (type === 'drop') take(dataTransfer.files);
    };
    const onPaste = (event: ClipboardEvent): void => {
      const { files, types = [] } = event.clipboardData ?? {};
      // A spreadsheet copies a picture of its cells beside their text.
      const isPicture = files?.[0]?.type.startsWith('image/') && types.includes('text/plain');
      if (!files?.length || isPicture || event.defaultPrevented) return;
      event.preventDefault();
      take(files);
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, onDrag, { signal: listening.signal });
    }
    window.addEventListener('paste', onPaste, { signal: listening.signal });
    return () => listening.abort();
  }, [open]);
  return (
    <>
      <NextDialog />
      {hovering && (
        <div className="pointer-events-none fixed inset-0 z-50 bg-canvas/90 p-6">
          <div
            role="status"
            className="flex size-full flex-col items-center justify-center gap-3 rounded-3xl border-2 border-dashed border-accent p-6 text-center"
          >
            <FileUp aria-hidden className="size-8 text-accent" />
            <p className="text-lg font-semibold text-accent">
              {t('Drop it to open it', '松开即可打开')}
            </p>
            <p className="text-sm text-muted">
              {t(
                'A trace, a log, samples, a list of problems, an export or a lesson',
                '思考记录、日志、样本、题目列表、导出的文件或课程文件',
              )}
            </p>
          </div>
        </div>
      )}
    </>
  );
}

/** One dialog at a time, however many files need one. */
function NextDialog(): ReactNode {
  const asked = useUploads((state) => state.asked[0]);
  const waiting = useWaiting((all) => all.at(0));
  if (asked) return <FieldsDialog key={asked.id} upload={asked} />;
  const Dialog = waiting?.for === 'list' ? ListDialog : ChoiceDialog;
  return (
    <>
      {waiting && <Dialog key={waiting.id} waiting={waiting} />}
      <ImportStatus />
    </>
  );
}
