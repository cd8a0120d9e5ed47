import clsx from 'clsx';
import { CircleStop, Columns2, Pause, Play, StepBack, StepForward } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactElement } from 'react';
import { Button, Empty, IconButton, Loading } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { counted } from '@/lib/core';
import { reachOf, type ClockPosition } from '@/lib/course/compare';
import { LaneView } from './lane-view';
import type { RaceLane } from './start-race';
import type { CompareJob } from './use-job';

const TICK_MS = 200;
/** A long race is played in larger strides, so that it takes no more ticks than this. */
const MOST_TICKS = 100;

/** The sides on one problem, each shown as it stood after the same number of calls. */
export function Race({ job }: { job: CompareJob<RaceLane[]> }): ReactElement {
  const t = useT();
  if (job.progress) return <Lanes key={job.count} lanes={job.progress} onStop={job.stop} />;
  if (job.working) return <Loading />;
  return (
    <Empty icon={Columns2} title={t('The same problem, side by side', '同一道题，并排对比')}>
      {t(
        'Press Start, and the trees grow together, call for call.',
        '点击“开始”，各棵树会按相同的调用次数同步生长。',
      )}
    </Empty>
  );
}

function Lanes({ lanes, onStop }: { lanes: RaceLane[]; onStop(): void }): ReactElement {
  const t = useT();
  const [standings, setStandings] = useState(() => lanes.map(() => ({ spent: 0, atWork: true })));
  const [calls, setCalls] = useState(0);
  const [wanted, setWanted] = useState(true);
  const reach = reachOf(standings);
  const atWork = standings.some((it) => it.atWork);
  const playing = wanted && (atWork || calls < reach);
  const hear = useCallback(
    (index: number, standing: ClockPosition) => setStandings((was) => was.with(index, standing)),
    [],
  );
  useEffect(() => {
    if (!playing || calls >= reach) return;
    const stride = Math.ceil(reach / MOST_TICKS);
    const timer = setTimeout(() => setCalls(Math.min(reach, calls + stride)), TICK_MS);
    return () => clearTimeout(timer);
  }, [playing, calls, reach]);

  const seek = (to: number): void => {
    setWanted(false);
    setCalls(to);
  };
  const play = (): void => {
    if (calls >= reach && !atWork) setCalls(0);
    setWanted(true);
  };
  return (
    <>
      <div
        className={clsx(
          'grid min-h-0 grow auto-rows-[minmax(17rem,1fr)] grid-cols-1 gap-px bg-line md:overflow-y-auto @2xl:grid-cols-2',
          lanes.length === 3 && '@2xl:*:last:col-span-2',
        )}
      >
        {lanes.map((lane, index) => (
          <LaneView key={lane.runId} {...{ lane, index, calls }} onStanding={hear} />
        ))}
      </div>
      <div
        role="group"
        aria-label={t('Run controls', '运行控制')}
        className="sticky bottom-0 z-10 flex flex-wrap items-center gap-x-1 border-t border-line bg-surface px-3 py-2"
      >
        <IconButton
          icon={StepBack}
          data-repeats
          label={t('Previous', '上一步')}
          disabled={calls === 0}
          onClick={() => seek(calls - 1)}
        />
        <Button
          variant="primary"
          icon={playing ? Pause : Play}
          className="w-22"
          onClick={playing ? () => setWanted(false) : play}
        >
          {playing ? t('Pause', '暂停') : t('Play', '播放')}
        </Button>
        <IconButton
          icon={StepForward}
          data-repeats
          label={t('Step', '单步')}
          disabled={calls >= reach}
          onClick={() => seek(calls + 1)}
        />
        <CallsTimeline {...{ calls, reach }} onSeek={seek} />
        <p aria-hidden className="ml-auto min-w-24 text-right text-sm text-muted tabular-nums">
          <span className="font-semibold text-ink">{calls}</span>
          {t(` of ${counted(reach, 'call')}`, ` / ${reach} 次调用`)}
        </p>
        {atWork && (
          <IconButton icon={CircleStop} label={t('Stop the runs', '停止运行')} onClick={onStop} />
        )}
      </div>
    </>
  );
}

function CallsTimeline(props: {
  calls: number;
  reach: number;
  onSeek(calls: number): void;
}): ReactElement {
  const { calls, reach, onSeek } = props;
  const t = useT();
  return (
    <div className="relative mx-2 h-9 grow @max-xl:order-last @max-xl:basis-full">
      <div aria-hidden className="absolute inset-x-2 top-4 h-1 rounded-full bg-line">
        <div
          className="h-full rounded-full bg-accent"
          style={{ width: `${(100 * calls) / (reach || 1)}%` }}
        />
      </div>
      <input
        type="range"
        aria-label={t('Timeline', '时间轴')}
        aria-valuetext={t(
          `${calls} of ${counted(reach, 'call')}`,
          `${calls} 次调用，共 ${reach} 次`,
        )}
        max={reach}
        value={calls}
        className="timeline absolute inset-0 size-full cursor-pointer rounded-lg"
        onChange={({ target }) => onSeek(target.valueAsNumber)}
      />
    </div>
  );
}
