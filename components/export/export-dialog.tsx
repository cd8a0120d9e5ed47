import { Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button, Dialog, Notice, toast, WorkStatus } from '@/components/ui';
import { downloadFile } from '@/lib/client/export-file';
import { useLanguage, useT } from '@/lib/client/language';
import { useWork } from '@/lib/client/use-work';
import { isCancelled, phraseOf, type Phrase } from '@/lib/core';
import { EXPORTERS } from '@/lib/formats/export/exporters';
import { figureQuery, type FigureOptions } from '@/lib/formats/export/figure-options';
import type { ExportProps } from './export-source';
import { FigureFields, PartField } from './figure-fields';
import { FormatPicker } from './format-picker';
import { PreviewPane } from './preview-pane';
import { usePreview } from './use-preview';

export function ExportDialog(props: ExportProps & { onClose(): void }): ReactElement {
  const { source, choices, onClose } = props;
  const t = useT();
  const language = useLanguage((state) => state.language);
  const exporters = EXPORTERS.filter(({ id }) => source.local?.formats.includes(id) ?? true);
  const [exporter, setExporter] = useState(exporters[0]);
  const [chosen, setChosen] = useState<FigureOptions>({});
  const [onlyWinning, setOnlyWinning] = useState(false);
  const [failure, setFailure] = useState<{ query: string; why: Phrase }>();
  const work = useWork();

  const { id: format, shows } = exporter;
  const isDrawn = shows === 'picture' || shows === 'diagram';
  // A PDF is for a paper, until a width is chosen.
  const columns = 'columns' in chosen ? chosen.columns : format === 'pdf' ? 1 : undefined;
  const options: FigureOptions = isDrawn
    ? { ...chosen, columns: shows === 'picture' ? columns : undefined }
    : {};
  const query = {
    ...source.query,
    ...figureQuery(options),
    ...(onlyWinning && { path: 'winning' }),
    format,
    language,
  };
  const search = String(new URLSearchParams(query));
  const preview = usePreview(source, query, isDrawn);
  const change = (changed: FigureOptions): void => setChosen({ ...chosen, ...changed });
  const toggleHighlight = (id: number): void => {
    const { highlight = [] } = chosen;
    change({
      highlight: highlight.includes(id) ? highlight.filter((it) => it !== id) : [...highlight, id],
    });
  };
  const save = async (): Promise<void> => {
    setFailure(undefined);
    try {
      const advice = await work.run(
        (it) => source.local?.save(query, it) ?? downloadFile(`${source.url}?${search}`, it),
      );
      // Advice on a picture's size is meant for the command line: the dialog has given its own.
      if (shows !== 'picture') for (const note of advice) toast(note, 'warn');
      onClose();
    } catch (error) {
      if (!isCancelled(error)) setFailure({ query: search, why: phraseOf(error) });
    }
  };

  const listed = isDrawn ? (preview.data?.thoughts ?? []) : undefined;
  const isRefused = isDrawn && !preview.isFetching && preview.data?.refusal !== undefined;
  return (
    <Dialog title={t('Export', '导出')} wide="extra" onClose={onClose}>
      <FormatPicker exporters={exporters} value={exporter} onChange={setExporter} />
      <div className="mt-4 grid gap-4 md:grid-cols-[17rem_minmax(0,1fr)]">
        <div className="flex min-w-0 flex-col gap-3">
          <PartField
            {...{ source, listed, onlyWinning }}
            subtree={options.subtree}
            onChange={(winning, subtree) => {
              setOnlyWinning(winning);
              change({ subtree });
            }}
          />
          {listed && (
            <FigureFields
              {...{ source, listed, options, toggleHighlight }}
              hasWidth={shows === 'picture'}
              onChange={change}
            />
          )}
          {choices?.(format)}
        </div>
        {isDrawn && (
          <PreviewPane
            preview={preview}
            columns={options.columns}
            onPick={toggleHighlight}
            onRemedy={(remedy) => setChosen(remedy.options)}
          />
        )}
      </div>
      {failure?.query === search && (
        <Notice tone="bad" className="mt-4">
          {t(failure.why)}
        </Notice>
      )}
      <div className="mt-4 flex flex-wrap items-center justify-end gap-3">
        <WorkStatus work={work} label={t('Making the file', '正在生成文件')} className="grow" />
        <Button
          variant="primary"
          icon={Download}
          disabled={isRefused}
          aria-disabled={work.isWorking}
          onClick={() => !work.isWorking && void save()}
        >
          {t(`Download ${exporter.title.en}`, `下载 ${exporter.title.en}`)}
        </Button>
      </div>
    </Dialog>
  );
}
