import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useServed } from '@/components/diagnosis/queries';
import { DrillDown } from '@/components/diagnosis/report/drill-down';
import { Report } from '@/components/diagnosis/report/report';
import { Section } from '@/components/diagnosis/section';
import { WithReportNote } from '@/components/notes/report-note';
import { FailureMessage, Loading, onDemand, Tabs } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { offline } from '@/lib/client/offline';
import { useViewOnly } from '@/lib/client/queries';
import type { BatchView, Run, RunSpec } from '@/lib/core';
import { isAboutScores, type Diagnosis, type RunDiagnosis } from '@/lib/diagnosis';
import { ResultsTable } from './results-table';
import { RunGrid } from './run-grid';
import { useView } from './use-view';

const Experiments = onDemand(
  async () => (await import('@/components/diagnosis/experiments/experiments')).ExperimentsTab,
  <Loading />,
);
const GradeTab = onDemand(
  async () => (await import('@/components/diagnosis/grade/grade-tab')).GradeTab,
  <Loading />,
);
const ImproveTab = onDemand(
  async () => (await import('@/components/diagnosis/improve/improve-tab')).ImproveTab,
  <Loading />,
);
const Labeller = onDemand(
  async () => (await import('@/components/diagnosis/labeller')).Labeller,
  <Loading />,
);
const Replays = onDemand(
  async () => (await import('@/components/diagnosis/replay/replays')).Replays,
  <Loading />,
);
const ThinkingTab = onDemand(
  async () => (await import('@/components/diagnosis/thinking/thinking-tab')).ThinkingTab,
  <Loading />,
);
const TrialsTab = onDemand(
  async () => (await import('@/components/diagnosis/trials/trials-tab')).TrialsTab,
  <Loading />,
);

interface BatchTabsProps {
  batch: BatchView;
  report: Diagnosis;
  firstRun?: Run;
}

export function BatchTabs({ batch, report, firstRun }: BatchTabsProps): ReactElement {
  const t = useT();
  const viewOnly = useViewOnly();
  const { causes, truth, thinking, trials } = report;
  const usualTab = usualTabOf(report);
  const hasTrials = trials && (trials.tools.length > 0 || trials.tasks.length < report.runs);
  const { tab, drill, setTab, setDrill } = useView(hasTrials ? 'trials' : usualTab);
  // Nothing judged or searched among single traces, so there is no judge to grade or to replace.
  const first = usualTab === 'thinking' && !report.selection ? undefined : firstRun;

  const imported = first?.mode !== 'driven';
  const isEmpty = (id: string): boolean => offline?.emptyTabs.includes(id) ?? false;

  const reportTab = (
    <Report
      batch={batch.id}
      report={report}
      open={setDrill}
      onTryFix={isEmpty('fix') ? undefined : () => setTab('fix')}
    >
      <RunGrid batch={batch.id} report={report} />
    </Report>
  );
  const fixTab = first && (
    <Section
      title={t('Would another evaluator have saved it?', '换个评估器能救回来吗？')}
      lead={t(
        'Change the prompt, the model or the scoring, and score the same candidates again. The runs themselves never change.',
        '修改提示词、模型或评分方式，然后给同一批候选重新评分。原来的运行不会改变。',
      )}
    >
      <WithSpec run={first.id}>
        {(spec) => (
          <Experiments
            subject={{ batch: batch.id }}
            imported={imported}
            scopes={
              causes.some(({ cause }) => isAboutScores(cause)) ? ['lost', 'batch'] : ['batch']
            }
            spec={spec}
          />
        )}
      </WithSpec>
    </Section>
  );
  const knownByTask = batch.kind === 'import' && truth.byTask === report.candidates.total;
  const replayable = useSearches(knownByTask ? first?.strategy : undefined) || batch.kind === 'run';
  const replayTab = first && replayable && (
    <WithSpec run={first.id}>{(spec) => <Replays batch={batch} spec={spec} />}</WithSpec>
  );
  const labelTab = !viewOnly && truth.byTask < report.candidates.total && (
    <Labeller batch={batch.id} />
  );
  const gradeTab = first && (
    <WithSpec run={first.id}>
      {(spec) => <GradeTab batch={batch.id} spec={spec} imported={imported} />}
    </WithSpec>
  );
  const improveTab = first && (
    <WithSpec run={first.id}>
      {(spec) => <ImproveTab batch={batch.id} spec={spec} imported={imported} />}
    </WithSpec>
  );
  const tabs = [
    {
      id: 'trials',
      label: t('Trials', '试次'),
      content: hasTrials && <TrialsTab batch={batch.id} report={trials} />,
    },
    {
      id: 'thinking',
      label: t('Thinking', '思考'),
      content: thinking && <ThinkingTab report={thinking} simulated={report.simulated} />,
    },
    { id: 'report', label: t('Report', '报告'), content: reportTab },
    {
      id: 'results',
      label: t('Results', '结果'),
      content: batch.kind === 'run' && <ResultsTable batch={batch} />,
    },
    { id: 'label', label: t('Label', '标注'), content: labelTab },
    { id: 'grade', label: t('Grade', '评测'), content: gradeTab },
    { id: 'fix', label: t('Try a fix', '试试修正'), content: fixTab },
    { id: 'improve', label: t('Improve', '改进'), content: improveTab },
    { id: 'replay', label: t('Replay', '重放'), content: replayTab },
  ]
    .filter(({ id, content }) => content && !isEmpty(id))
    .map(({ id, label, content }) => ({
      ...{ id, label },
      content: (
        <WithReportNote batch={batch.id} tab={id}>
          {content}
        </WithReportNote>
      ),
    }));

  return (
    <>
      <Tabs
        label={t('Views of the batch', '批次的视图')}
        tabs={tabs}
        value={tabs.some(({ id }) => id === tab) ? tab : 'report'}
        onChange={setTab}
        className="[&>[role=tablist]]:px-0 [&>[role=tabpanel]]:overflow-visible"
      />
      {drill && (
        <DrillDown batch={batch.id} report={report} drill={drill} onClose={() => setDrill(null)} />
      )}
    </>
  );
}

/** Only the catalogue knows whether a strategy searches, and it is too large to wait for. */
function useSearches(strategy: string | undefined): boolean {
  const { data } = useQuery({
    queryKey: ['searches', strategy],
    enabled: strategy !== undefined,
    async queryFn() {
      const { CATALOGUE } = await import('@/lib/engine/catalogue');
      return CATALOGUE.strategies.some(({ id, searches }) => id === strategy && searches);
    },
  });
  return data ?? false;
}

function usualTabOf({ bestOfN, thinking, labelled }: Diagnosis): string {
  if (bestOfN) return 'report';
  if (thinking) return 'thinking';
  return labelled ? 'grade' : 'report';
}

function WithSpec(props: { run: string; children(spec: RunSpec): ReactNode }): ReactNode {
  const { data, error } = useServed<RunDiagnosis>(`/api/runs/${props.run}/diagnosis`);
  if (data) return props.children(data.spec);
  return error ? <FailureMessage error={error} /> : <Loading />;
}
