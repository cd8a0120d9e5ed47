import { useState, type ReactElement, type ReactNode } from 'react';
import { LeaveOutPrompts } from '@/components/share/leave-out-prompts';
import { runUrl } from '@/lib/client/http-backend';
import { useSession } from '@/lib/client/run-context';
import { winningPath } from '@/lib/core';
import { ExportButton } from './export-button';
import type { ExportSource, LocalExport } from './export-source';

/** Exports the run on the page, as it stood when the button was pressed. */
export function ExportRunButton({ local }: { local?(run: string): LocalExport }): ReactElement {
  const { runId, store } = useSession();
  const [moment, setMoment] = useState<Partial<ExportSource>>();
  const [bare, setBare] = useState(false);
  const holdMoment = (): void => {
    const { at, tree, selected } = store.getState();
    setMoment({
      query: { at: String(at) },
      hasAnswer: winningPath(tree).length > 0,
      selected: selected !== null && tree.thoughts[selected] ? selected : undefined,
    });
  };
  const query = { ...moment?.query, ...(bare && { prompts: 'false' }) };
  const source = { ...moment, query, url: `${runUrl(runId)}/export`, local: local?.(runId) };
  // Once it is chosen it holds for a figure too, which may show a system message.
  const choices = (format: string): ReactNode =>
    !local &&
    (bare || format === 'json' || format === 'html') && (
      <LeaveOutPrompts checked={bare} onChange={setBare} />
    );
  return <ExportButton {...{ source, choices }} onOpen={holdMoment} />;
}
