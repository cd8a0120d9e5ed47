import { ArrowUpRight, X } from 'lucide-react';
import { useEffect, useMemo, type ReactElement } from 'react';
import { Inspector, Notices, RunGate, RunStage } from '@/components/run';
import { Caveats, OutcomeBadge, RunStatusBadge } from '@/components/run/run-badges';
import { IconButton } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { narrate } from '@/lib/client/narration';
import { RunProvider, useRun, useSession, useTree } from '@/lib/client/run-context';
import { linkToRun } from '@/lib/client/run-link';
import { describeSpending, spendingOf } from '@/lib/client/spending';
import { checkAtEnd } from '@/lib/core';
import { asFormula, plainText } from '@/lib/core/markup';
import { callsByEvent, momentAt, type ClockPosition } from '@/lib/course/compare';
import { SideName } from './side-name';
import type { RaceLane } from './start-race';

interface LaneProps {
  lane: RaceLane;
  index: number;
  /** The shared timeline's place. */
  calls: number;
  onStanding(index: number, standing: ClockPosition): void;
}

/** One side's tree. It is only looked at, since an edit would make the comparison unfair. */
export function LaneView(props: LaneProps): ReactElement {
  const t = useT();
  const { entrant, backend, runId } = props.lane;
  return (
    <section
      aria-label={`${entrant.letter} ${t(entrant.name)}`}
      className="flex min-w-0 flex-col bg-surface"
    >
      <RunProvider readOnly at={1} {...{ backend, runId }}>
        <KeepInStep {...props} />
        <RunGate>
          <Scene {...props} />
        </RunGate>
      </RunProvider>
    </section>
  );
}

function KeepInStep({ index, calls, onStanding }: LaneProps): null {
  const session = useSession();
  const events = useRun((state) => state.events);
  const head = useRun((state) => (state.run ? state.head : 0));
  const atWork = useRun(
    ({ run, failure }) => !failure && (!run || ['running', 'pausing'].includes(run.status)),
  );
  const spentAt = useMemo(() => callsByEvent(events.slice(0, head)), [events, head]);
  const spent = spentAt.at(-1) ?? 0;
  useEffect(() => onStanding(index, { spent, atWork }), [onStanding, index, spent, atWork]);
  useEffect(() => {
    if (spentAt.length > 0) session.seek(momentAt(spentAt, calls));
  }, [session, spentAt, calls]);
  return null;
}

function Scene({ lane: { entrant, runId }, index }: LaneProps): ReactElement {
  const t = useT();
  const session = useSession();
  const tree = useTree();
  const run = useRun((state) => state.run)!;
  const event = useRun((state) => state.events[state.tree.seq - 1]);
  const inspecting = useRun((state) => state.selected !== null);
  const { end } = tree;
  // Whatever moment is shown, a run that will not go on by itself says so.
  const halted = run.status === 'paused' || run.outcome === 'stopped';
  const line = end
    ? plainText(end.answer === undefined ? t(end.why) : asFormula(end.answer))
    : t(narrate(tree, event).sentence);
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-2 px-3">
        <h2 className="min-w-0 grow text-sm font-semibold">
          <SideName index={index} name={entrant.name} />
        </h2>
        <Caveats run={run} />
        {entrant.onServer && (
          <a
            href={linkToRun(runId)}
            target="_blank"
            className="flex shrink-0 items-center text-xs text-accent hover:underline"
          >
            {t('Open', '打开')}
            <ArrowUpRight aria-hidden className="size-3.5" />
          </a>
        )}
      </div>
      <div className="relative grow">
        {/* A lane is small, so its tools show only when they are reached for. */}
        <div className="absolute inset-0 pointer-fine:not-hover:not-focus-within:[&_.canvas-panel]:opacity-0">
          <RunStage />
        </div>
        {inspecting && (
          <div className="absolute inset-y-0 right-0 w-72 max-w-full overflow-y-auto border-l border-line bg-surface p-3 shadow-lg">
            <IconButton
              icon={X}
              size="sm"
              label={t('Close', '关闭')}
              className="absolute top-2 right-2"
              onClick={() => session.select(null)}
            />
            <Inspector />
          </div>
        )}
      </div>
      <Notices />
      <div className="flex min-h-9 shrink-0 flex-wrap items-center gap-x-2 px-3 py-1 text-xs">
        {end ? (
          <OutcomeBadge outcome={end.outcome} check={checkAtEnd(tree)} />
        ) : (
          halted && <RunStatusBadge run={run} />
        )}
        <p title={line} className="min-w-0 grow basis-32 truncate font-medium">
          {line}
        </p>
        <p className="text-muted tabular-nums">
          {t(describeSpending(spendingOf(tree.spend.total)))}
        </p>
      </div>
    </>
  );
}
