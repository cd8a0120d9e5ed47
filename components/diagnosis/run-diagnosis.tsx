import { Check, Crosshair, Eye, FlaskConical, X } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { Badge, Button, Dialog, IconButton, Kbd } from '@/components/ui';
import { onKeys } from '@/lib/client/keys';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { CAUSES, isAboutScores, type Label } from '@/lib/diagnosis';
import { Experiments } from './experiments/experiments';
import { FindOut } from './rollouts/find-out';
import { PinButton } from './thought-list';
import { TruthBadge } from './truth-badge';
import type { RunDiagnosisState } from './use-run-diagnosis';

/** For the run's header. */
export function DiagnosisTools({ shown, show, findLoss }: RunDiagnosisState): ReactElement {
  const t = useT();
  const solved = useRun((state) => state.run?.outcome === 'solved');
  const ended = useRun((state) => state.run?.status === 'ended');
  return (
    <>
      {ended && !solved && (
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
        wanted={finding.is === 'unknown'}
        imported={run.mode !== 'driven'}
      />
      {cause && isAboutScores(cause) && (
        <Button size="sm" variant="primary" icon={FlaskConical} onClick={() => setTrying(true)}>
          {t('Try a fix', '试试修正')}
        </Button>
      )}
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

/** For the inspector: the selected thought's truth, with labels where the task cannot tell. */
export function ThoughtTruth({ diagnosis, label }: RunDiagnosisState): ReactNode {
  const t = useT();
  const run = useRun((state) => state.run)!;
  const readOnly = useRun((state) => state.readOnly);
  const node = useRun((state) => state.selected) ?? 0;
  const thought = useRun((state) => state.whole.thoughts[node]);
  const truth = diagnosis?.truths[node];
  const given = diagnosis?.labels[node];
  const labelable = node > 0 && !readOnly && (truth === 'unknown' || given !== undefined);
  const toggle = (to: Label): void => label(node, to === given ? null : to);
  useEffect(() =>
    labelable ? onKeys({ g: () => toggle('good'), n: () => toggle('bad') }) : undefined,
  );
  if (!truth || (truth === 'unknown' && !labelable)) return null;
  return (
    <div className="flex flex-wrap items-center gap-1.5 border-t border-line pt-3">
      {labelable ? (
        <>
          <Button
            size="sm"
            icon={Check}
            aria-pressed={given === 'good'}
            onClick={() => toggle('good')}
          >
            {t('Good', '好')} <Kbd>g</Kbd>
          </Button>
          <Button size="sm" icon={X} aria-pressed={given === 'bad'} onClick={() => toggle('bad')}>
            {t('No good', '坏')} <Kbd>n</Kbd>
          </Button>
        </>
      ) : (
        <TruthBadge truth={truth} labelled={given !== undefined} />
      )}
      {node > 0 && !thought.ruling && thought.kind !== 'answer' && (
        <span className="ml-auto">
          <PinButton run={run.id} node={node} />
        </span>
      )}
    </div>
  );
}
