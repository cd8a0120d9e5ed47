import clsx from 'clsx';
import { Pencil, StickyNote, Trash2 } from 'lucide-react';
import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { z } from 'zod';
import { Button, ConfirmDialog, DraftNote, Form, IconButton, TextArea } from '@/components/ui';
import { useDraft, type SavedDraft } from '@/lib/client/draft';
import { useT } from '@/lib/client/language';
import { phraseOf, type Phrase } from '@/lib/core';
import type { Notebook, NoteTarget } from './use-notes';

const TEXT = z.string();

interface NoteProps {
  notebook: Notebook;
  target: NoteTarget;
  /** Names the note, and its field. */
  label: string;
  className?: string;
}

/** One note: its text, or the way to write it. Give it a key that changes with its target. */
export function Note({ notebook, target, label, className }: NoteProps): ReactNode {
  const t = useT();
  const { path, write } = notebook;
  const saved = 'node' in target ? notebook.thoughts[target.node] : notebook.reports[target.report];
  const draft = useDraft(`note:${path}:${Object.values(target)}`, TEXT);
  const [asked, setAsked] = useState(false);
  const [removing, setRemoving] = useState(false);
  const [failure, setFailure] = useState<Phrase>();
  const opener = useRef<HTMLButtonElement>(null);

  const close = (): void => {
    flushSync(() => setAsked(false));
    opener.current?.focus();
  };
  const save = async (text: string): Promise<void> => {
    try {
      await write?.(target, text);
    } catch (error) {
      setAsked(true);
      return setFailure(phraseOf(error));
    }
    setFailure(undefined);
    draft.discard();
    // The saved note is drawn a moment later, and its button must be there to take the focus.
    setTimeout(close);
  };

  if (write && (asked || draft.value !== undefined)) {
    return (
      <NoteForm
        {...{ label, className, draft, asked, save, close }}
        saved={saved ?? ''}
        error={failure && t(failure)}
      />
    );
  }
  if (saved === undefined) {
    return (
      write && (
        <Button
          ref={opener}
          size="sm"
          icon={StickyNote}
          className="self-start"
          title={label}
          onClick={() => setAsked(true)}
        >
          {t('Add a note', '添加笔记')}
        </Button>
      )
    );
  }
  return (
    <div
      role="note"
      aria-label={label}
      className={clsx('flex gap-2 rounded-lg bg-user-soft py-1 pr-1 pl-2.5 text-sm', className)}
    >
      <StickyNote aria-hidden className="mt-1.75 size-3.5 shrink-0 text-user" />
      <p
        dir="auto"
        tabIndex={0}
        className="max-h-48 min-w-0 grow overflow-y-auto py-1 pr-1 wrap-anywhere whitespace-pre-wrap"
      >
        {saved}
      </p>
      {write && (
        <div className="flex shrink-0">
          <IconButton
            ref={opener}
            size="sm"
            icon={Pencil}
            label={t('Edit the note', '编辑笔记')}
            onClick={() => setAsked(true)}
          />
          <IconButton
            size="sm"
            icon={Trash2}
            label={t('Remove the note', '删除笔记')}
            onClick={() => setRemoving(true)}
          />
        </div>
      )}
      {removing && (
        <ConfirmDialog
          title={t('Remove this note?', '删除这条笔记？')}
          action={t('Remove', '删除')}
          onConfirm={() => void save('')}
          onClose={() => setRemoving(false)}
        >
          {t('This cannot be taken back.', '此操作无法撤销。')}
        </ConfirmDialog>
      )}
    </div>
  );
}

interface NoteFormProps extends Pick<NoteProps, 'label' | 'className'> {
  saved: string;
  draft: SavedDraft<string>;
  /** The person opened it. One that opens for a draft must not take the keys from the tree. */
  asked: boolean;
  error?: string;
  save(text: string): Promise<void>;
  close(): void;
}

function NoteForm(props: NoteFormProps): ReactElement {
  const { label, className, saved, draft, asked, error, save, close } = props;
  const t = useT();
  const [saving, setSaving] = useState(false);
  const text = draft.value ?? saved;
  const submit = (): void => {
    setSaving(true);
    void save(text).finally(() => setSaving(false));
  };
  return (
    <Form className={clsx('flex flex-col gap-1.5', className)} onSubmit={submit}>
      <TextArea
        {...{ label, error }}
        dir="auto"
        autoFocus={asked}
        readOnly={saving}
        value={text}
        onChange={draft.set}
        onKeyDown={({ key, ctrlKey, metaKey }) =>
          key === 'Enter' && (ctrlKey || metaKey) && submit()
        }
      />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <DraftNote draft={draft} className="grow" />
        {draft.value === undefined && (
          <Button size="sm" onClick={close}>
            {t('Cancel', '取消')}
          </Button>
        )}
        <Button type="submit" size="sm" variant="primary" busy={saving}>
          {t('Save the note', '保存笔记')}
        </Button>
      </div>
    </Form>
  );
}
