import { useContext, type ReactElement, type ReactNode } from 'react';
import { runUrl } from '@/lib/client/http-backend';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { Note } from './note';
import { RunNotebook } from './note-mark';
import { useNotes } from './use-notes';

/** Gives the run view inside it its notes. */
export function RunNotes({ children }: { children: ReactNode }): ReactElement {
  const id = useRun((state) => state.run!.id);
  const readOnly = useRun((state) => state.readOnly);
  return <RunNotebook value={useNotes(runUrl(id), readOnly)}>{children}</RunNotebook>;
}

export function ThoughtNote({ node }: { node: number }): ReactNode {
  const t = useT();
  const notebook = useContext(RunNotebook);
  const label = t('Note on this thought', '这个想法的笔记');
  return notebook && <Note key={node} {...{ notebook, label }} target={{ node }} />;
}

export function DiagnosisNote(): ReactNode {
  const t = useT();
  const notebook = useContext(RunNotebook);
  const label = t('Note on the diagnosis', '诊断的笔记');
  return (
    notebook && (
      <Note {...{ notebook, label }} target={{ report: 'diagnosis' }} className="basis-full" />
    )
  );
}
