import { useMutation } from '@tanstack/react-query';
import { FileUp, Play, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { z } from 'zod';
import { MethodFields, OptionFields } from '@/components/setup/method-fields';
import { TaskField } from '@/components/setup/problem-fields';
import { useFormError } from '@/components/setup/use-form-error';
import {
  Button,
  CapField,
  Dialog,
  DraftNote,
  FileButton,
  Form,
  Notice,
  TextArea,
  WorkStatus,
} from '@/components/ui';
import { useDraft } from '@/lib/client/draft';
import { api } from '@/lib/client/http';
import { useLanguage, useT } from '@/lib/client/language';
import { useModels } from '@/lib/client/queries';
import { defaultSetup, firstSetup, formOutline } from '@/lib/client/setup';
import { useSetupDraft } from '@/lib/client/setup-draft';
import { useWork } from '@/lib/client/use-work';
import { choose, isCancelled, PRACTICE_MODEL, type BatchView } from '@/lib/core';
import { CATALOGUE } from '@/lib/engine';
import { ListReading } from './list-preview';
import { useList, type ListInHand } from './use-list';

interface NewBatchProps {
  /** A list that a person has brought, and the task that it seems to be for. */
  given?: { file: File; task: string };
  /** Stands under the list. */
  aside?: ReactNode;
  onStarted(batch: BatchView): void;
  onClose(): void;
}

const capSchema = z.union([z.number(), z.string()]);

export function NewBatchDialog({ given, aside, onStarted, onClose }: NewBatchProps): ReactElement {
  const t = useT();
  const language = useLanguage((state) => state.language);
  const defaultModel = useModels().data?.defaultModel ?? PRACTICE_MODEL;
  const { setup, setSetup, draft } = useSetupDraft('batch', defaultSetup(), {
    // The list's task takes the draft's place as a link's would, so the draft is not lost.
    link: given && {
      query: new URLSearchParams(),
      read: (_, kept) =>
        kept?.task === given.task
          ? undefined
          : firstSetup(choose(CATALOGUE.tasks, given.task, 'task'), language),
    },
  });
  const cap = useDraft('batch-cap', capSchema);
  const outline = formOutline(setup, language);
  const list = useList(outline.task, language, given?.file);
  const model = setup.model ?? defaultModel;
  const asks = !list.stale && Boolean(list.preview?.doubts.length);

  const work = useWork();
  const starting = useMutation({
    async mutationFn() {
      const { input, ...spec } = setup;
      const name = list.file?.name ?? `${t(outline.task.title)} · ${t(outline.strategy.title)}`;
      const body = {
        name,
        spec: { language, ...spec, model },
        cost: cap.value,
        ...(await list.body()),
      };
      return work.run((it) => api.post<BatchView>('/api/batches', body, undefined, it));
    },
    onSuccess: onStarted,
  });
  const { form, errorAt, unplaced } = useFormError(
    isCancelled(starting.error) ? null : starting.error,
  );
  const fields = { setup, outline, errorAt, model, onChange: setSetup };

  return (
    <Dialog wide="extra" title={t('New batch', '新建批次')} onClose={onClose}>
      <Form
        ref={form}
        noValidate
        className="grid grid-cols-1 items-start gap-x-6 gap-y-3.5 md:grid-cols-[minmax(0,1fr)_18rem]"
        onSubmit={() => starting.mutate()}
      >
        <div className="flex flex-col gap-3">
          <TaskField outline={outline} onChange={setSetup} />
          <ListSource list={list} />
          <ListReading list={list} />
          {aside && <div>{aside}</div>}
        </div>
        <div className="flex flex-col gap-3.5">
          <MethodFields {...fields} />
          <CapField
            label={t('Spending cap for the whole batch', '整个批次的花费上限')}
            error={errorAt('cost')}
            value={cap.value}
            onChange={(value) => (value === undefined ? cap.discard() : cap.set(value))}
          />
          <OptionFields {...fields} />
          <DraftNote draft={draft} />
          {unplaced && <Notice tone="bad">{unplaced}</Notice>}
          <Button
            type="submit"
            variant="primary"
            icon={Play}
            disabled={asks || list.stale || !list.preview}
            busy={starting.isPending || starting.isSuccess}
          >
            {t('Start the batch', '开始运行')}
          </Button>
          <WorkStatus work={work} label={t('Starting the batch', '正在启动批次')} />
          {asks && (
            <p className="text-xs text-warn">
              {t('First answer the question about the list.', '请先回答关于这份列表的问题。')}
            </p>
          )}
        </div>
      </Form>
    </Dialog>
  );
}

function ListSource({ list }: { list: ListInHand }): ReactElement {
  const t = useT();
  const { file, setFile } = list;
  if (file) {
    return (
      <Button icon={X} className="max-w-full self-start" onClick={() => setFile(undefined)}>
        <span className="truncate">{t(`Remove ${file.name}`, `移除 ${file.name}`)}</span>
      </Button>
    );
  }
  return (
    <>
      <TextArea
        mono
        rows={5}
        label={t('Problems, one a line', '题目，每行一个')}
        help={t('Or paste a table, with its header.', '也可以连同表头粘贴一张表格。')}
        value={list.text}
        onChange={list.setText}
      />
      <div className="flex flex-wrap items-center justify-between gap-2">
        <FileButton size="sm" icon={FileUp} onFile={setFile}>
          {t('Or upload CSV, Excel, JSON or text', '或上传 CSV、Excel、JSON 或文本')}
        </FileButton>
        <DraftNote draft={list.draft} />
      </div>
    </>
  );
}
