import { useState, type ReactElement } from 'react';
import { runUrl } from '@/lib/client/http-backend';
import { useSession } from '@/lib/client/run-context';
import { winningPath } from '@/lib/core';
import { ExportButton } from './export-button';
import type { ExportSource, LocalExport } from './export-source';

/** Exports the run on the page, as it stood when the button was pressed. */
export function ExportRunButton({ local }: { local?(run: string): LocalExport }): ReactElement {
  const { runId, store } = useSession();
  const [moment, setMoment] = useState<Partial<ExportSource>>();
  const holdMoment = (): void => {
    const { at, tree, selected } = store.getState();
    setMoment({
      query: { at: String(at) },
      hasAnswer: winningPath(tree).length > 0,
      selected: selected !== null && tree.thoughts[selected] ? selected : undefined,
    });
  };
  const source = { ...moment, url: `${runUrl(runId)}/export`, local: local?.(runId) };
  return <ExportButton source={source} onOpen={holdMoment} />;
}
