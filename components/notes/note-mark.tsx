import clsx from 'clsx';
import { StickyNote } from 'lucide-react';
import { createContext, useContext, type ReactNode } from 'react';
import { useT } from '@/lib/client/language';
import { clip } from '@/lib/core';
import type { Notebook } from './use-notes';

/** Null where a run has nowhere to keep notes, as in a lesson. */
export const RunNotebook = createContext<Notebook | null>(null);

/** By thought id. */
export function useThoughtNotes(): Notebook['thoughts'] {
  return useContext(RunNotebook)?.thoughts ?? {};
}

/** Shown when any of the thoughts has a note. */
export function NoteMark({ nodes, className }: { nodes: number[]; className?: string }): ReactNode {
  const t = useT();
  const notes = useThoughtNotes();
  const noted = nodes.find((node) => node in notes);
  if (noted === undefined) return null;
  return (
    <span
      role="img"
      aria-label={t('Has a note', '有笔记')}
      title={clip(notes[noted], 300)}
      className={clsx('inline-flex shrink-0 text-user', className)}
    >
      <StickyNote aria-hidden className="size-3.25 fill-user-soft" />
    </span>
  );
}
