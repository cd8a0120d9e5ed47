import { PanelRight } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { ThoughtRollouts } from '@/components/diagnosis/rollouts/thought-rollouts';
import { TraceRollouts } from '@/components/diagnosis/rollouts/trace-rollouts';
import { DiagnosisTools, FindingBar } from '@/components/diagnosis/run-diagnosis';
import { ThoughtTruth } from '@/components/diagnosis/thought-truth';
import { useRunDiagnosis } from '@/components/diagnosis/use-run-diagnosis';
import { NotesMenu } from '@/components/notes/notes-menu';
import { RunNotes } from '@/components/notes/run-notes';
import { RunGate, RunView, useRunKeys } from '@/components/run';
import { Caveats } from '@/components/run/run-badges';
import { LanguageSwitch, ThemeSwitch } from '@/components/shell/switches';
import { IconButton } from '@/components/ui';
import { improvesJudge } from '@/lib/client/abilities';
import { useT } from '@/lib/client/language';
import { localBackend } from '@/lib/client/local-backend';
import { RunProvider, useRun, useSession } from '@/lib/client/run-context';
import { viewInLink } from '@/lib/client/run-link';
import { annotationsOf } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { RunBar } from './run-bar';

/** In a smaller frame the tree has the room, and the inspector opens when it is needed. */
const ROOMY = '(min-width: 60rem) and (min-height: 30rem)';

interface SharedRunProps {
  workspace: Workspace;
  id: string;
  /** Reads the moment and the thought to show from the page's address. */
  addressQuery(): URLSearchParams;
  lead: ReactNode;
  badges?: ReactNode;
}

/** The run view of an exported page: read-only, with the run's labels, notes and diagnosis. */
export function SharedRunView(props: SharedRunProps): ReactElement {
  const { workspace, id, addressQuery } = props;
  const query = addressQuery();
  const { at, node } = viewInLink(query);
  return (
    <RunProvider
      {...{ at, node }}
      readOnly
      backend={localBackend(workspace)}
      runId={id}
      autoplay={query.has('play')}
    >
      <RunGate wayBack={props.lead}>
        <TraceRollouts>
          <RunNotes>
            <Screen {...props} />
          </RunNotes>
        </TraceRollouts>
      </RunGate>
    </RunProvider>
  );
}

function Screen({ workspace, addressQuery, lead, badges }: SharedRunProps): ReactElement {
  const t = useT();
  const [full, setFull] = useState(() => matchMedia(ROOMY).matches);
  const run = useRun((state) => state.run)!;
  const improving = useRun(improvesJudge);
  const session = useSession();
  const { labels, correctness, rollouts, reportNotes } = annotationsOf(workspace.store, run.id);
  const failed = run.outcome === 'exhausted' || run.outcome === 'budget';
  const hasFinding = Boolean(labels ?? correctness ?? rollouts ?? reportNotes) || (full && failed);
  // A page that plays by itself is a demonstration, which the truth would give away.
  const truth = useRunDiagnosis(hasFinding && !improving && !addressQuery().has('play'));
  useRunKeys();
  useEffect(() => {
    const go = (): void => {
      const { at = Infinity, node = Infinity } = viewInLink(addressQuery());
      session.seek(at);
      session.select(node < session.store.getState().whole.thoughts.length ? node : null);
    };
    window.addEventListener('hashchange', go);
    return () => window.removeEventListener('hashchange', go);
  }, [session, addressQuery]);
  return (
    <>
      <RunBar
        lead={lead}
        badges={
          <>
            {/* The compact view shows the caveats itself. */}
            {full && <Caveats run={run} />}
            {badges}
          </>
        }
      >
        <NotesMenu onDiagnosis={() => truth.show(true)} />
        {!improving && <DiagnosisTools {...truth} />}
        <IconButton
          icon={PanelRight}
          aria-pressed={full}
          label={t('Algorithm and totals', '算法与统计')}
          onClick={() => setFull(!full)}
        />
        <LanguageSwitch />
        <ThemeSwitch />
      </RunBar>
      <FindingBar {...truth} />
      <RunView
        variant={full ? 'full' : 'compact'}
        overlay={truth.overlay}
        aboutThought={
          <>
            <ThoughtRollouts />
            <ThoughtTruth {...truth} />
          </>
        }
      />
    </>
  );
}
