import { Crosshair, Eye, FlaskConical } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { DiagnosisNote } from '@/components/notes/run-notes';
import { Badge, Button, Dialog, IconButton, Loading, onDemand } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { offline } from '@/lib/client/offline';
import { useRun } from '@/lib/client/run-context';
import { isAgentRun } from '@/lib/core';
import { CAUSES, isAboutScores } from '@/lib/diagnosis';
import { FindOut } from './rollouts/find-out';
import type { RunDiagnosisState } from './use-run-diagnosis';

const Experiments = onDemand(
  async () => (await import('./experiments/experiments')).ExperimentsTab,
  <Loading />,
);

/** For the run's header. */
export function DiagnosisTools({ shown, show, findLoss }: RunDiagnosisState): ReactElement {
  const t = useT();
  const solved = useRun((state) => state.run?.outcome === 'solved');
  const ended = useRun((state) => state.run?.status === 'ended');
  // Nothing says that an agent which only replied, or whose record breaks off, lost anything.
  const unjudged = useRun(
    ({ whole, run }) =>
      isAgentRun(whole) && run?.outcome !== 'exhausted' && run?.outcome !== 'budget',
  );
  return (
    <>
      {ended && !solved && !unjudged && (
        <Button
          icon={Crosshair}
          onClick={findLoss}
          title={t('Where was it lost?', '答案丢在哪里？')}
        >
          <span className="@max-3xl:sr-only">{t('Where was it lost?', '答案丢在哪里？')}</span>
        </Button>
      )}
      <IconButton
        icon={Eye}
        variant="secondary"
        label={t('Show the truth', '显示真值')}
        aria-pressed={shown}
        onClick={() => show(!shown)}
      />
    </>
  );
}

/** Says where the run was lost, above the canvas, for as long as the truth is shown. */
export function FindingBar({ diagnosis, findLoss }: RunDiagnosisState): ReactNode {
  const t = useT();
  const run = useRun((state) => state.run)!;
  const isAgent = useRun(({ whole }) => isAgentRun(whole));
  const [trying, setTrying] = useState(false);
  if (!diagnosis) return null;
  const { finding, spec } = diagnosis;
  const cause = finding.is === 'lost' ? finding.cause : undefined;
  return (
    <section
      aria-label={t('Diagnosis', '诊断')}
      className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b border-line bg-surface px-3 py-2 text-sm"
    >
      <p role="status" className="min-w-0 grow basis-72 wrap-anywhere">
        {cause && (
          <Badge tone="bad" className="mr-2">
            {t(CAUSES[cause].title)}
          </Badge>
        )}
        {t(finding.why)}
      </p>
      {cause && run.status !== 'ended' && (
        <Button size="sm" icon={Crosshair} onClick={findLoss}>
          {t('Where was it lost?', '答案丢在哪里？')}
        </Button>
      )}
      <FindOut
        primary
        subject={{ run: run.id }}
        wanted={finding.is === 'unknown' && !isAgent}
        imported={run.mode !== 'driven'}
      />
      {cause && isAboutScores(cause) && !offline && (
        <Button size="sm" variant="primary" icon={FlaskConical} onClick={() => setTrying(true)}>
          {t('Try a fix', '试试修正')}
        </Button>
      )}
      <DiagnosisNote />
      {trying && (
        <Dialog
          wide
          title={t('Try a fix on this run', '在这次运行上试试修正')}
          description={t(
            'The same candidates are scored again. The run itself does not change.',
            '同一批候选会被重新评分，运行本身不会改变。',
          )}
          onClose={() => setTrying(false)}
        >
          <Experiments
            subject={{ run: run.id }}
            scopes={['run']}
            imported={run.mode !== 'driven'}
            spec={spec}
          />
        </Dialog>
      )}
    </section>
  );
}
