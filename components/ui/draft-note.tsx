import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useT } from '@/lib/client/language';

interface DraftNoteProps {
  draft: {
    value?: unknown;
    unsaved: boolean;
    discard(): void;
    /** Puts back a draft that was discarded, or that a link took the place of. */
    bringBack?(): void;
  };
  className?: string;
}

const ACTION = 'min-h-6 cursor-pointer font-medium text-accent hover:underline';

/** Says that a form holds a draft, or that it cannot be kept, and offers the way back. */
export function DraftNote({ draft, className }: DraftNoteProps): ReactNode {
  const t = useT();
  const { value, unsaved, discard, bringBack } = draft;
  const kept = value !== undefined;
  if (!kept && !bringBack) return null;
  return (
    <p className={clsx('flex flex-wrap items-center gap-x-2 text-xs text-muted', className)}>
      {unsaved ? (
        <span role="status" className="text-warn">
          {t(
            'This browser’s storage is full or blocked, so a reload will lose what you typed.',
            '浏览器的存储已满或被禁用，刷新后你输入的内容会丢失。',
          )}
        </span>
      ) : (
        kept && t('Your draft is kept.', '草稿已保留。')
      )}
      {kept && (
        <button type="button" className={ACTION} onClick={discard}>
          {t('Discard it', '丢弃草稿')}
        </button>
      )}
      {bringBack && (
        <button type="button" className={ACTION} onClick={bringBack}>
          {t('Bring back the earlier draft', '找回之前的草稿')}
        </button>
      )}
    </p>
  );
}
