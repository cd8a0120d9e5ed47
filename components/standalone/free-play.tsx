import { Undo2 } from 'lucide-react';
import { useMemo, useRef, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { RunGate, RunView, useRunKeys } from '@/components/run';
import { ExportRunButton } from '@/components/export/export-run-button';
import { Caveats } from '@/components/run/run-badges';
import { SetupBeside } from '@/components/setup/setup-beside';
import { SetupForm } from '@/components/setup/setup-form';
import { IconButton, SelectField, useDocumentTitle } from '@/components/ui';
import { Sketch } from '@/components/workbench/sketch';
import { useSetup } from '@/components/workbench/use-setup';
import { useLanguage, useT } from '@/lib/client/language';
import { localBackend } from '@/lib/client/local-backend';
import { RunProvider, useRun, useSession } from '@/lib/client/run-context';
import { describeMethod } from '@/lib/client/method-names';
import { formOutline, type FormOutline } from '@/lib/client/setup';
import { Workspace } from '@/lib/engine';
import { localExport } from './local-export';
import { RunBar } from './run-bar';

/** A student's runs outlive a visit to a lesson, and last until the tab is closed. */
const workspace = new Workspace();
const backend = localBackend(workspace);

/** The set-up form and the whole run view, on runs that live in this tab. */
export function FreePlay({ path, query }: { path: string; query: URLSearchParams }): ReactElement {
  const t = useT();
  const language = useLanguage((state) => state.language);
  const { setup, setSetup, draft, brokenLink } = useSetup(query, path);
  const outline = useMemo(() => formOutline(setup, language), [setup, language]);
  const [runId, setRunId] = useState<string>();
  const stage = useRef<HTMLDivElement>(null);
  useDocumentTitle(t('Free play', '自由探索'));
  const open = (id: string): void => {
    // On a phone the list of runs goes in above the stage, so it must be there before the scroll.
    flushSync(() => setRunId(id));
    stage.current?.focus();
    stage.current?.scrollIntoView();
  };
  const runs = workspace.list().map((run) => ({
    value: run.id,
    label: `${run.name} · ${t(describeMethod(run))}${run.forkOf ? t(' (fork)', '（分叉）') : ''}`,
  }));
  const form = (
    <>
      <SetupForm
        {...{ setup, outline, draft, backend, path }}
        onChange={setSetup}
        onStarted={({ id }) => open(id)}
      />
      {runs.length > 0 && (
        <SelectField
          label={t('Your runs', '你的运行')}
          help={t(
            'They last until this tab is closed or reloaded.',
            '关闭或刷新此标签页后不再保留。',
          )}
          className="border-t border-line p-4"
          options={[...(runId ? [] : [{ value: '', label: '', disabled: true }]), ...runs]}
          value={runId ?? ''}
          onChange={setRunId}
        />
      )}
    </>
  );
  return (
    <SetupBeside {...{ form, brokenLink }}>
      <div
        ref={stage}
        tabIndex={-1}
        className="flex min-w-0 grow flex-col outline-none max-md:h-full max-md:shrink-0"
      >
        {runId ? (
          <RunProvider {...{ backend, runId }} onFork={({ id }) => setRunId(id)}>
            <RunGate>
              <Screen />
            </RunGate>
          </RunProvider>
        ) : (
          <Invitation outline={outline} />
        )}
      </div>
    </SetupBeside>
  );
}

function Invitation({ outline: { task, opened } }: { outline: FormOutline }): ReactElement {
  const t = useT();
  return (
    <div className="@container m-auto flex w-full max-w-3xl flex-col gap-6 px-6 py-8">
      <div>
        <h1 className="text-3xl font-semibold tracking-tight">
          {t('Run a search of your own.', '运行一次你自己的搜索。')}
        </h1>
        <p className="mt-3 text-muted">
          {t(task.summary)}{' '}
          {t(
            'It runs in this browser, on a simulator. Pause it, change a score or go back, and see where it goes.',
            '它在这个浏览器里用模拟器运行。随时暂停、改分或回溯，看看它会走向哪里。',
          )}
        </p>
      </div>
      <Sketch problem={opened?.problem} />
    </div>
  );
}

function Screen(): ReactElement {
  const t = useT();
  const session = useSession();
  const run = useRun((state) => state.run)!;
  const undoable = useRun((state) => state.tree.edits.length > 0);
  useRunKeys();
  return (
    <>
      <RunBar badges={<Caveats run={run} />}>
        {undoable && (
          <IconButton
            icon={Undo2}
            variant="secondary"
            label={t('Undo', '撤销')}
            onClick={() => void session.edit({ type: 'undo' })}
          />
        )}
        <ExportRunButton local={(id) => localExport(workspace, id)} />
      </RunBar>
      <RunView />
    </>
  );
}
