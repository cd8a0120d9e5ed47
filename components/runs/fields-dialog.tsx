import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import { SomethingElse } from '@/components/open/something-else';
import {
  Button,
  CheckField,
  Dialog,
  Loading,
  Notice,
  SelectField,
  TextField,
  toastError,
  WorkStatus,
} from '@/components/ui';
import { useDraft, useTextDraft } from '@/lib/client/draft';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { counted, isCancelled, phraseOf } from '@/lib/core';
import type { FieldsPreview } from '@/lib/formats';
import { roleOf, rolesFor, withRole } from './field-roles';
import { FirstProblem } from './first-problem';
import {
  previewFieldsOf,
  stopAsking,
  upload,
  useImports,
  useShowImported,
  type FieldPaths,
  type Upload,
} from './uploads';

const pathsSchema = z.record(z.string(), z.array(z.string()));

/** Says which of a file's fields is which, and shows its first problem as that reads it. */
export default function FieldsDialog({ upload: asked }: { upload: Upload }): ReactElement {
  const t = useT();
  const show = useShowImported();
  const { id, file, batch } = asked;
  const draft = useDraft(`import-fields:${file.name}`, pathsSchema);
  const map = draft.value ?? asked.map;
  const [replaces, setReplaces] = useState(true);
  const {
    data: preview,
    error,
    isPlaceholderData: stale,
  } = useQuery({
    queryKey: ['fields', id, map],
    queryFn: ({ signal }) => previewFieldsOf(file, map, { signal }),
    placeholderData: keepPreviousData,
    retry: false,
    staleTime: Infinity,
  });
  const open = useMutation({
    async mutationFn() {
      const imported = await upload(file, map);
      if (batch && replaces) await api.delete(`/api/batches/${batch}`).catch(toastError);
      return imported;
    },
    onSuccess(imported) {
      draft.discard();
      stopAsking(asked);
      show([imported]);
    },
  });
  const importing = useImports((all) => all.find((it) => it.file === file));
  function close(): void {
    importing?.cancel();
    stopAsking(asked);
  }
  const fault = error ?? (isCancelled(open.error) ? null : open.error);
  const shown = draft.value ?? preview?.map ?? map;
  function give(path: string, role: string): void {
    open.reset();
    draft.set(withRole(shown, path, role));
  }

  return (
    <Dialog
      wide="extra"
      title={t(`Which field is which in ${file.name}?`, `${file.name} 的各个字段是什么？`)}
      description={
        preview &&
        t(
          `It has ${counted(preview.rows, 'row')}. Name the problem, and its samples, its steps or its thinking; or else an agent’s messages. The rest is optional.`,
          `文件共有 ${preview.rows} 行。请指明题目，以及样本、步骤或思考；也可以指明智能体的消息。其余可选。`,
        )
      }
      onClose={close}
    >
      {preview ? (
        <div className="grid gap-5 md:grid-cols-[3fr_2fr]">
          <div className="flex min-w-0 flex-col gap-3">
            <FieldList paths={preview.paths} map={shown} onRole={give} />
            <OtherPath file={file} map={shown} onRole={give} />
          </div>
          <div
            aria-busy={stale}
            className={clsx('min-w-0 md:max-h-[58vh] md:overflow-y-auto', stale && 'opacity-60')}
            tabIndex={0}
            role="region"
            aria-label={t('How it is read', '读取结果')}
          >
            <FirstProblem preview={preview} />
          </div>
        </div>
      ) : (
        !error && <Loading />
      )}
      {fault && (
        <Notice tone="bad" className="mt-3">
          {t(phraseOf(fault))}
        </Notice>
      )}
      {importing && (
        <WorkStatus
          work={importing}
          label={t('Sending the file', '正在发送文件')}
          className="mt-3"
        />
      )}
      <div className="mt-4 flex flex-wrap items-center justify-end gap-2">
        {batch && (
          <CheckField
            className="mr-auto"
            label={t('Delete the earlier import of this file', '删除这个文件之前导入的批次')}
            checked={replaces}
            onChange={setReplaces}
          />
        )}
        {!batch && (
          <SomethingElse className="mr-auto" opening={{ file }} onLeave={() => stopAsking(asked)} />
        )}
        {draft.value && (
          <Button onClick={draft.discard}>{t('Undo my choices', '撤销我的选择')}</Button>
        )}
        {!importing && <Button onClick={close}>{t('Cancel', '取消')}</Button>}
        <Button
          variant="primary"
          busy={open.isPending}
          disabled={stale || !preview?.first}
          onClick={() => open.mutate()}
        >
          {t('Import', '导入')}
        </Button>
      </div>
    </Dialog>
  );
}

type OnRole = (path: string, role: string) => void;

function useRoles(none: string, map: FieldPaths = {}): { value: string; label: string }[] {
  const t = useT();
  const roles = Object.entries(rolesFor(map)).map(([value, label]) => ({ value, label: t(label) }));
  return [{ value: '', label: none }, ...roles];
}

function FieldList(props: {
  paths: FieldsPreview['paths'];
  map: FieldPaths;
  onRole: OnRole;
}): ReactElement {
  const t = useT();
  const roles = useRoles('–', props.map);
  return (
    <ul
      aria-label={t('The file’s fields', '文件的字段')}
      className="relative max-h-[46vh] divide-y divide-line overflow-y-auto rounded-xl border border-line"
    >
      {props.paths.map(({ path, value }) => (
        <li key={path} className="flex items-center gap-3 px-3 py-1.5 text-xs">
          <div className="min-w-0 grow">
            <p className="font-mono font-medium wrap-anywhere">{path}</p>
            <p className="truncate text-muted">{value || t('(nothing)', '（空）')}</p>
          </div>
          <SelectField
            hideLabel
            label={path}
            className="w-36 shrink-0 sm:w-52"
            options={roles}
            value={roleOf(props.map, path)}
            onChange={(role) => props.onRole(path, role)}
          />
        </li>
      ))}
    </ul>
  );
}

function OtherPath({
  file,
  map,
  onRole,
}: {
  file: File;
  map: FieldPaths;
  onRole: OnRole;
}): ReactElement {
  const t = useT();
  const roles = useRoles(t('Use it as…', '用作…'), map);
  const { value: path = '', set, discard } = useTextDraft(`import-path:${file.name}`);
  return (
    <div className="flex items-end gap-3 pr-3">
      <TextField
        label={t('Another path', '其他路径')}
        placeholder="tries.*.scores.-1"
        className="grow"
        value={path}
        onChange={set}
      />
      <SelectField
        hideLabel
        label={t('What the other path holds', '其他路径的用途')}
        className="w-36 shrink-0 sm:w-52"
        disabled={path.trim() === ''}
        options={roles}
        value=""
        onChange={(role) => {
          onRole(path.trim(), role);
          discard();
        }}
      />
    </div>
  );
}
