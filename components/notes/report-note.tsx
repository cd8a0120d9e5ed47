import type { ReactElement, ReactNode } from 'react';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { BATCH_REPORTS } from '@/lib/core';
import { Note } from './note';
import { useNotes } from './use-notes';

interface WithReportNoteProps {
  batch: string;
  tab: string;
  children: ReactNode;
}

/** A tab of a batch's page under its note, if the tab is a report. */
export function WithReportNote({ batch, tab, children }: WithReportNoteProps): ReactElement {
  const t = useT();
  const notebook = useNotes(`/api/batches/${batch}`, useViewOnly());
  const report = BATCH_REPORTS.find((it) => it === tab);
  const label = t('Note on this report', '这份报告的笔记');
  return (
    <>
      <div className="mt-4 flex flex-col empty:hidden">
        {notebook && report && <Note {...{ notebook, label }} target={{ report }} />}
      </div>
      <div>{children}</div>
    </>
  );
}
