import { ChartLine, Download } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { SmallModelLabel } from '@/components/local-model/small-model-label';
import { KeyLabel } from '@/components/run/run-badges';
import { Badge, Button, Empty, Notice, Progress, SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { saveFile } from '@/lib/client/save-file';
import { countChecks, counted } from '@/lib/core';
import {
  isFinished,
  comparisonCsv,
  sideResults,
  runsPerSide,
  type ComparisonPlan,
} from '@/lib/course/compare';
import type { ArmRun } from '@/lib/course/trials';
import { Curves } from './curves';
import { SidesTable } from './results-table';
import type { MeasuredSides } from './measure-sides';
import type { CompareJob } from './use-job';

/** The sides over a set of problems and seeds. It fills in as the runs end. */
export function CompareResults({ job }: { job: CompareJob<MeasuredSides> }): ReactElement {
  const t = useT();
  const { plan, progress, working, stopping, error } = job;
  if (plan && (progress || !error)) {
    return <Report {...{ plan, working, stopping }} tally={progress} onCancel={job.stop} />;
  }
  return (
    <Empty icon={ChartLine} title={t('One problem proves little', '一道题说明不了什么')}>
      {t(
        'Press Start to see how often each side succeeds, and at what cost.',
        '点击“开始”，看看各方的成功率和代价。',
      )}
    </Empty>
  );
}

interface ReportProps {
  plan: ComparisonPlan;
  tally?: MeasuredSides;
  working: boolean;
  stopping?: boolean;
  onCancel(): void;
}

function Report({ plan, tally, working, stopping, onCancel }: ReportProps): ReactElement {
  const t = useT();
  const results = useMemo(() => sideResults(plan, tally?.trials ?? []), [plan, tally]);
  const runs = results.flat().map(({ run }) => run);
  const total = runsPerSide(plan) * plan.entrants.length;
  const done = tally?.trials.filter(isFinished).length ?? 0;
  const [problems, seeds] = [plan.inputs.length, plan.seeds.length];
  const download = (): void =>
    saveFile(
      `compare-${plan.task}.csv`,
      new Blob([comparisonCsv(plan, results)], { type: 'text/csv' }),
    );
  return (
    <div className="relative flex flex-col gap-4 p-4 md:overflow-y-auto @2xl:px-6">
      <div className="flex min-h-9 flex-wrap items-center gap-x-3 gap-y-2">
        <h2 className="font-semibold tracking-tight">
          {t(
            `${counted(problems, 'problem')} × ${counted(seeds, 'seed')}`,
            `${problems} 道题 × ${seeds} 个随机种子`,
          )}
        </h2>
        {runs.some((run) => run.simulated) && <SimulatorLabel />}
        <SmallModelLabel models={runs.map((run) => run.model)} />
        {runs.some((run) => run.usesOracle) && <Badge tone="warn">{t('Oracle', '真值评估')}</Badge>}
        {runs.some((run) => run.usesKey) && <KeyLabel />}
        {working && <Progress label={t('Runs ended', '已结束的运行')} {...{ done, total }} />}
        <p className="ml-auto text-sm text-muted tabular-nums">
          {t(`${done} of ${total} runs`, `${done} / ${total} 次运行`)}
        </p>
        {working ? (
          <Button busy={stopping} onClick={onCancel}>
            {t('Cancel', '取消')}
          </Button>
        ) : (
          <Button icon={Download} disabled={runs.length === 0} onClick={download}>
            CSV
          </Button>
        )}
      </div>
      {tally && <Cautions {...{ tally, results }} cutShort={!working && done < total} />}
      <SidesTable {...{ plan, results }} />
      {runs.length > 0 && <Curves {...{ plan, results }} />}
    </div>
  );
}

function Cautions(props: {
  tally: MeasuredSides;
  results: ArmRun[][];
  cutShort: boolean;
}): ReactElement {
  const { tally, results, cutShort } = props;
  const t = useT();
  const rounds = results[0].length;
  const runs = results.flat().map(({ run }) => run);
  const unchecked = runs.filter(({ outcome, check }) => outcome === 'answered' && !check).length;
  const { undecided } = countChecks(runs);
  const fault = tally.trials.find(({ run }) => run.status === 'paused')?.run.noticePhrase;
  const halted = Object.entries(tally.batches).filter(([, { status }]) => status === 'paused');
  return (
    <>
      {cutShort && (
        <Notice>
          {t(
            `It did not finish. Only what every side finished counts: ${counted(rounds, 'run')} each.`,
            `对比没有跑完。只统计各方都完成的部分：每方 ${rounds} 次运行。`,
          )}{' '}
          {fault && halted.length === 0 && t(fault)}
        </Notice>
      )}
      {halted.map(([letter, { id, notice }]) => (
        <Notice key={id} tone="warn" title={t(`${letter} is paused.`, `${letter} 已暂停。`)}>
          {notice && t(notice)}{' '}
          <a href={`/batches/${id}`} target="_blank" className="underline">
            {t('Open its batch', '打开它的批次')}
          </a>
        </Notice>
      ))}
      {undecided > 0 && (
        <Notice tone="warn">
          {t(
            `The checker cannot tell ${counted(undecided, 'answer')}. Such a run is left out of its side’s rate.`,
            `有 ${undecided} 个答案无法判断对错，未计入所在一方的解出率。`,
          )}
        </Notice>
      )}
      {unchecked > 0 && (
        <Notice tone="warn">
          {t(
            `Nothing could check ${counted(unchecked, 'answer')}. Such a run counts as not solved.`,
            `有 ${unchecked} 个答案无法检验，按未解出计算。`,
          )}
        </Notice>
      )}
    </>
  );
}
