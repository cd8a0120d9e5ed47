import { ChartLine } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { SmallModelLabel } from '@/components/local-model/small-model-label';
import { Badge, Empty, Notice, Progress, SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { spendingOfRuns } from '@/lib/client/spending';
import { phraseOf, PlainError, say, type Run, type SpecInput } from '@/lib/core';
import { factsOfTrials, planOf, runTrials, withFacts, type ArmRun } from '@/lib/course';
import { ExperimentPlot } from './experiment-plot';
import { LessonGuide } from './guide';
import { REAL_BUDGET, type SceneProps } from './scene';
import { useSetting, type RunHost } from './setting';
import { useVisit } from './visit';

/** Many runs and their plot. A real model is paid for, so it gets one seed. */
export function ExperimentScene(props: SceneProps): ReactElement {
  const { scene, visit, language, name, model, earlier } = props;
  const experiment = scene.experiment!;
  const t = useT();
  const { server } = useSetting();
  const plan = planOf(model ? { ...experiment, seeds: 1 } : experiment, language);
  const total = plan.arms.length * plan.inputs.length * plan.seeds.length;
  const [index, turnTo] = useVisit(visit, 'page');
  const [trials, setTrials] = useVisit(visit, 'trials');
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<unknown>();
  const abort = useRef<AbortController>(null);
  useEffect(() => () => abort.current?.abort(), []);

  const start = (): void => {
    if (busy) return;
    const { signal } = (abort.current = new AbortController());
    const run =
      model && server
        ? (spec: SpecInput) =>
            runOn(server, { budget: REAL_BUDGET, ...spec, model, name: name.slice(0, 200) })
        : undefined;
    const onProgress = (done: readonly ArmRun[]): void => {
      setTrials([...done]);
      visit.spent = spendingOfRuns(done.map((trial) => trial.run));
    };
    visit.language = language;
    setBusy(true);
    setFailure(undefined);
    runTrials({ ...plan, run, signal, onProgress })
      .catch(setFailure)
      .finally(() => setBusy(false));
  };
  const telling = useMemo(() => {
    const after =
      trials.length === total ? withFacts(factsOfTrials(experiment, trials), earlier) : undefined;
    return { before: after ?? withFacts(new Map(), earlier), after };
  }, [experiment, trials, total, earlier]);

  const count = t(`${trials.length} of ${total} runs`, `${trials.length} / ${total} 次运行`);
  const stage = (
    <div className="relative flex min-h-0 grow flex-col gap-4 overflow-y-auto bg-canvas p-4 sm:p-6">
      <div className="flex items-center gap-3 text-xs text-muted tabular-nums">
        {model ? <Badge>{model}</Badge> : <SimulatorLabel />}
        {model && <SmallModelLabel models={[model]} />}
        <Progress label={t('Experiment', '实验')} done={trials.length} total={total} />
        {count}
      </div>
      {failure !== undefined && <Notice tone="bad">{t(phraseOf(failure))}</Notice>}
      {trials.length > 0 ? (
        <ExperimentPlot {...{ scene, trials }} simulated={model === null} />
      ) : (
        <Empty
          icon={ChartLine}
          title={t('The plot is drawn as the runs come in', '结果会边运行边画成图')}
        >
          {model
            ? t(
                `It will make ${total} runs on ${model}. A provider bills for each.`,
                `将在 ${model} 上进行 ${total} 次运行。提供方会按次计费。`,
              )
            : t(
                `It will make ${total} runs, here in your browser.`,
                `将在你的浏览器里进行 ${total} 次运行。`,
              )}
        </Empty>
      )}
    </div>
  );
  return <LessonGuide {...props} {...{ index, telling, busy, start, turnTo, stage }} />;
}

const PAUSED = say('A run was paused before its end.', '有一次运行在结束前被暂停了。');

/** A run that pauses by itself, as on a refused key, ends the experiment: it is no wrong answer. */
async function runOn({ create, backend }: RunHost, spec: SpecInput): Promise<Run> {
  const { id } = await create(spec);
  let stop = (): void => {};
  return new Promise<Run>((resolve, reject) => {
    stop = backend.follow(id, 0, {
      onConnected: () => {},
      onFailure: reject,
      onMessage(message) {
        if (!('live' in message) || message.live !== 'status') return;
        const { status, noticePhrase } = message.run;
        if (status === 'ended') resolve(message.run);
        if (status === 'paused') reject(new PlainError(noticePhrase ?? PAUSED));
      },
    });
  }).finally(() => stop());
}
