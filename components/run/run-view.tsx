import clsx from 'clsx';
import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Inspector } from '@/components/inspector/inspector';
import { ThinkingBadges } from '@/components/thinking/thinking-badges';
import { Empty, FailureMessage, IconButton, Loading, onDemand } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useRun, useSession } from '@/lib/client/run-context';
import { Arriving } from './arriving';
import { Narration } from './narration';
import { Notices } from './notices';
import { EffectNearby } from './offer';
import { Caveats } from './run-badges';
import { SidePanel } from './side-panel';
import { RunStage, type StageProps } from './stage';
import { TotalsLine } from './totals';
import { Transport } from './transport';
import { UnusedStages } from './unused-stages';

const TraceView = onDemand(
  async () => (await import('@/components/thinking/trace-view')).TraceView,
  <Loading />,
);

/** Shows its children once the run has arrived. Every other part of a run view needs it above. */
export function RunGate(props: { wayBack?: ReactNode; children: ReactNode }): ReactNode {
  const t = useT();
  const { store } = useSession();
  const failure = useRun((state) => state.failure);
  const arrived = useRun((state) => state.run !== null);
  const connected = useRun((state) => state.connected);
  if (failure) {
    const title = t('This run cannot be shown', '无法显示这次运行');
    return <FailureMessage error={failure} title={title} actions={props.wayBack} />;
  }
  if (arrived) return props.children;
  if (connected) return <Arriving store={store} />;
  return (
    <Empty title={t('The server does not answer', '服务器没有响应')}>
      {t('The run will open as soon as it does.', '服务器恢复后会自动打开这次运行。')}
    </Empty>
  );
}

export interface RunViewProps extends StageProps {
  /** `compact` is for embedding: it has no tabs, and an inspector only for a selected thought. */
  variant?: 'full' | 'compact';
  hidePanel?: boolean;
  /** Goes in the inspector, under the edits. */
  aboutThought?: ReactNode;
}

/** A whole run view. It fills its parent, which is a flex column with a height. */
export function RunView({ variant = 'full', ...props }: RunViewProps): ReactElement {
  // A reply with no thinking to show is a chain of steps, which the tree draws well.
  const isTrace = useRun(
    ({ whole }) => whole.spec.strategy === 'thinking' && whole.thoughts[1]?.kind !== 'step',
  );
  const View = variant === 'full' ? Full : Compact;
  return (
    <RunGate>
      {isTrace ? <TraceView compact={variant === 'compact'} {...props} /> : <View {...props} />}
    </RunGate>
  );
}

function Full({ hidePanel, aboutThought, ...stage }: RunViewProps): ReactElement {
  const t = useT();
  return (
    <div className="@container flex min-h-0 min-w-0 grow flex-col">
      <div
        className={clsx(
          'relative grid min-h-0 grow grid-cols-1 overflow-y-auto @3xl:grid-cols-[minmax(0,1fr)_auto] @3xl:grid-rows-[minmax(0,1fr)_auto]',
          hidePanel ? 'grid-rows-[minmax(0,1fr)_auto]' : 'grid-rows-[max-content_max-content_1fr]',
        )}
      >
        <Scene {...stage} className={clsx(!hidePanel && '@max-3xl:min-h-[56dvh]')} />
        <div className="@3xl:col-span-2 @3xl:row-start-2">
          <Transport>
            <div className="@max-3xl:hidden">
              <TotalsLine />
            </div>
          </Transport>
        </div>
        {!hidePanel && (
          <aside
            aria-label={t('Details', '详情')}
            className="flex flex-col border-line bg-surface @max-3xl:border-t @3xl:min-h-0 @3xl:w-80 @3xl:border-l @7xl:w-84 @[100rem]:w-104"
          >
            <SidePanel>
              <EffectNearby />
              {aboutThought}
            </SidePanel>
          </aside>
        )}
      </div>
    </div>
  );
}

function Compact({ hidePanel, aboutThought, ...stage }: RunViewProps): ReactElement {
  const t = useT();
  const session = useSession();
  const run = useRun((state) => state.run)!;
  const inspecting = useRun((state) => state.selected !== null) && !hidePanel;
  return (
    <div className="@container flex min-h-0 min-w-0 grow flex-col">
      <div className="flex min-h-0 grow @max-xl:flex-col">
        <Scene {...stage}>
          <Caveats run={run} />
        </Scene>
        {inspecting && (
          <section
            data-inspector
            aria-label={t('Selected thought', '选中的想法')}
            className="relative shrink-0 overflow-y-auto border-line bg-surface p-3 @max-xl:max-h-[42%] @max-xl:border-t @xl:w-72 @xl:border-l"
          >
            <IconButton
              icon={X}
              size="sm"
              label={t('Close', '关闭')}
              className="absolute top-2 right-2"
              onClick={() => session.select(null)}
            />
            <Inspector>{aboutThought}</Inspector>
          </section>
        )}
      </div>
      <Transport compact />
    </div>
  );
}

function Scene(props: StageProps & { className?: string; children?: ReactNode }): ReactElement {
  const { className, children, ...stage } = props;
  const record = useRun(({ tree }) => tree.thoughts.at(-1)?.thinking);
  return (
    <div className={clsx('flex min-h-0 min-w-0 grow flex-col', className)}>
      <div className="relative min-h-36 grow bg-canvas">
        <div className="absolute inset-0">
          <RunStage {...stage} />
        </div>
      </div>
      <UnusedStages />
      <Notices />
      <Narration>
        <ThinkingBadges record={record} />
        {children}
      </Narration>
    </div>
  );
}
