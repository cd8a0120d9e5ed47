import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { Columns3, FileUp } from 'lucide-react';
import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { Button, FileButton } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { isCancelled } from '@/lib/core';
import { ImportStatus } from './import-status';
import {
  askAbout,
  askOrRefuse,
  upload,
  useShowImported,
  useUploads,
  type Imported,
} from './uploads';

const FieldsDialog = lazy(() => import('./fields-dialog'));

/** Imports files one by one, each whole or not at all, and opens what they held. */
function useImport(): UseMutationResult<Imported[], Error, File[]> {
  const show = useShowImported();
  return useMutation({
    async mutationFn(files) {
      const imported: Imported[] = [];
      for (const file of files) {
        try {
          imported.push(await upload(file));
        } catch (error) {
          if (isCancelled(error)) break;
          await askOrRefuse(file, error);
        }
      }
      return imported;
    },
    onSuccess: show,
  });
}

export function ImportButton(): ReactNode {
  const t = useT();
  const { mutate, isPending } = useImport();
  if (useViewOnly()) return null;
  return (
    <FileButton icon={FileUp} busy={isPending} onFile={(file) => mutate([file])}>
      {t('Import a log', '导入日志')}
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

/** Takes a log that is dropped anywhere on the page, unless something under the pointer took it. */
export function DropTarget(): ReactNode {
  const t = useT();
  const { mutate } = useImport();
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listener = (event: DragEvent): void => {
      const { type, dataTransfer } = event;
      const ours = dataTransfer?.types.includes('Files') === true && !event.defaultPrevented;
      setHovering(ours && type === 'dragover');
      if (!ours) return;
      event.preventDefault();
      if (type === 'drop') mutate([...dataTransfer.files]);
    };
    const types = ['dragover', 'dragleave', 'drop'] as const;
    for (const type of types) window.addEventListener(type, listener);
    return () => types.forEach((type) => window.removeEventListener(type, listener));
  }, [mutate]);
  const asked = useUploads((state) => state.asked[0]);
  return (
    <>
      {asked && (
        <Suspense>
          <FieldsDialog key={asked.id} upload={asked} />
        </Suspense>
      )}
      {!asked && <ImportStatus />}
      {hovering && (
        <div className="pointer-events-none fixed inset-0 z-50 bg-canvas/90 p-6">
          <p
            role="status"
            className="flex size-full flex-col items-center justify-center gap-3 rounded-3xl border-2 border-dashed border-accent text-lg font-semibold text-accent"
          >
            <FileUp aria-hidden className="size-8" />
            {t('Drop the log to open it', '松开即可打开日志')}
          </p>
        </div>
      )}
    </>
  );
}
