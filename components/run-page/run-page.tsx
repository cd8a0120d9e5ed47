import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { ThoughtRollouts } from '@/components/diagnosis/rollouts/thought-rollouts';
import { TraceRollouts } from '@/components/diagnosis/rollouts/trace-rollouts';
import { DiagnosisTools, FindingBar } from '@/components/diagnosis/run-diagnosis';
import { ThoughtTruth } from '@/components/diagnosis/thought-truth';
import { useRunDiagnosis } from '@/components/diagnosis/use-run-diagnosis';
import { NotesMenu } from '@/components/notes/notes-menu';
import { RunNotes } from '@/components/notes/run-notes';
import { RunGate, RunView, useRunKeys } from '@/components/run';
import { usePresenting } from '@/components/run/use-presenting';
import { ModelField } from '@/components/setup/model-field';
import { Served } from '@/components/thinking/served';
import { buttonClass, Loading, onDemand, toast, useDocumentTitle } from '@/components/ui';
import { improvesJudge } from '@/lib/client/abilities';
import { earlyPlayhead } from '@/lib/client/early-run';
import { httpBackend } from '@/lib/client/http-backend';
import { onKeys } from '@/lib/client/keys';
import { useT } from '@/lib/client/language';
import { useModels, useRefreshRuns } from '@/lib/client/queries';
import { recalledSpeed, rememberSpeed } from '@/lib/client/replay';
import { RunProvider, useRun } from '@/lib/client/run-context';
import { viewInLink } from '@/lib/client/run-link';
import { say } from '@/lib/core';
import { RunHeader } from './run-header';
import { useAddress } from './use-address';
import { useForkHistory } from './use-fork-history';

const ImproveBar = onDemand<object>(
  async () => (await import('@/components/diagnosis/improve/improve-bar')).ImproveBar,
);
const ReadAgain = onDemand(
  async () => (await import('@/components/thinking/read-again')).ReadAgain,
);
const SERVED = { ReadAgain, ModelField };

interface RunPageProps {
  runId: string;
  /** Goes at the start of the run's header. */
  lead: ReactNode;
}

export function RunPage({ runId, lead }: RunPageProps): ReactElement {
  const t = useT();
  const models = useModels();
  const { at, node, unread } = viewInLink(useSearchParams());
  const names = unread.join(', ');
  useEffect(() => {
    if (!names) return;
    const en = `Part of the link was left out, because it is no whole number: ${names}.`;
    toast(say(en, `链接中的 ${names} 不是整数，已被忽略。`), 'warn');
  }, [names]);
  const { visit, enterFork } = useForkHistory();
  if (models.isPending) return <Loading />;

  const wayBack = (
    <Link href="/runs" className={buttonClass()}>
      {t('See all runs', '查看所有运行')}
    </Link>
  );
  return (
    <RunProvider
      key={visit}
      {...{ runId, at, node }}
      backend={httpBackend}
      early={earlyPlayhead(runId)}
      speed={recalledSpeed()}
      readOnly={models.data?.viewOnly}
      onFork={enterFork}
    >
      <RunGate wayBack={wayBack}>
        <TraceRollouts>
          <Served value={SERVED}>
            <RunNotes>
              <Screen lead={lead} />
            </RunNotes>
          </Served>
        </TraceRollouts>
      </RunGate>
    </RunProvider>
  );
}

function Screen({ lead }: { lead: ReactNode }): ReactElement {
  const { presenting, togglePresenting } = usePresenting();
  const [hidePanel, setHidePanel] = useState(false);
  const togglePanel = (): void => setHidePanel((was) => !was);
  const truth = useRunDiagnosis();
  const improving = useRun(improvesJudge);
  useRunKeys();
  useAddress();
  useBookkeeping();
  useEffect(() => onKeys({ i: togglePanel }), []);
  return (
    <>
      <RunHeader {...{ lead, presenting }} onPresent={togglePresenting} onTogglePanel={togglePanel}>
        <NotesMenu onDiagnosis={() => truth.show(true)} />
        {!improving && <DiagnosisTools {...truth} />}
      </RunHeader>
      {improving ? <ImproveBar /> : <FindingBar {...truth} />}
      <RunView
        hidePanel={hidePanel}
        largeType={presenting}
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

/** Keeps the tab's title, the lists of runs and the remembered speed in step with the run. */
function useBookkeeping(): void {
  const { id, name, status } = useRun((state) => state.run)!;
  const speed = useRun((state) => state.speed);
  const refreshRuns = useRefreshRuns();
  useDocumentTitle(name);
  useEffect(refreshRuns, [refreshRuns, id, status]);
  useEffect(() => rememberSpeed(speed), [speed]);
}
