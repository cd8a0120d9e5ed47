import clsx from 'clsx';
import { useContext, useMemo, useState, type ReactElement } from 'react';
import '@/components/canvas/canvas.css';
import { Inspector } from '@/components/inspector/inspector';
import { RunEnding } from '@/components/run/ending';
import { Notices } from '@/components/run/notices';
import { EffectNearby } from '@/components/run/offer';
import { Caveats } from '@/components/run/run-badges';
import type { RunViewProps } from '@/components/run/run-view';
import { Totals } from '@/components/run/totals';
import { Transport } from '@/components/run/transport';
import { Tabs } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { AnswerStrip } from './answer-strip';
import { BranchBar } from './branch-bar';
import { ChanceNote, ChanceTrack, useTurningNode } from './chance';
import { Headline } from './headline';
import { heldAnswersOf } from './held-answers';
import { TraceOverview } from './overview';
import { ReadingNote } from './reading-note';
import { SentenceBar } from './sentence-bar';
import { Served } from './served';
import { TextPanel } from './text-panel';
import './thinking.css';
import { useFind } from './use-find';
import { usePlace } from './use-place';
import { useShown } from './use-shown';

/** The run view for a model's thinking: an overview, the full text, and a strip along the timeline. */
export function TraceView(props: RunViewProps & { compact: boolean }): ReactElement {
  const { compact, hidePanel, overlay, largeType, aboutThought } = props;
  const t = useT();

  const served = useContext(Served);
  const run = useRun((state) => state.run)!;
  const text = useShown();
  const { shown, tail, branches, branch, last, growing } = text;
  const { tree, trace } = shown;
  const place = usePlace(shown, overlay?.highlighted?.[0] ?? overlay?.cited?.[0]);
  const { selected, select: onSelect, jump, onView, picking } = place;
  const { matches, sought, findBox, openFind } = useFind(shown, selected, onSelect);
  const [tab, setTab] = useState('text');
  const onFind = (): void => {
    setTab('text');
    openFind();
  };
  const held = useMemo(() => heldAnswersOf(shown), [shown]);
  const heldFrom = useMemo(() => new Map(held.map((it) => [it.from, it])), [held]);
  const marked = useMemo(
    () => new Set([...matches, ...(overlay?.highlighted ?? []), ...(overlay?.cited ?? [])]),
    [matches, overlay],
  );
  const turn = useTurningNode(trace);
  const forks = branches.flatMap(({ at, first }, index) =>
    at === undefined ? [] : index === branch ? first : at,
  );

  const textPanel = (
    <TextPanel
      {...{ shown, tail, growing, jump, selected, marked, sought, findBox, onFind, onView }}
      onSelect={place.press}
      held={heldFrom}
      footer={
        <SentenceBar
          {...{ shown, selected, picking }}
          onSelect={place.press}
          onPicking={place.setPicking}
        />
      }
    >
      {tree.end && (tree.end.node ?? last) === last && (
        <div className="mt-3 font-sans">
          <RunEnding end={tree.end} />
          {tree.source?.notes?.map((note) => (
            <p key={note.en} className="mt-1 text-xs text-muted">
              {t(note)}
            </p>
          ))}
        </div>
      )}
    </TextPanel>
  );
  const details = [
    {
      id: 'thought',
      label: t('Thought', '想法'),
      content: (
        <Inspector>
          <EffectNearby />
          {aboutThought}
        </Inspector>
      ),
    },
    { id: 'totals', label: t('Totals', '统计'), content: <Totals /> },
  ].map((it) => ({ ...it, content: <div className="p-4">{it.content}</div> }));
  return (
    <div className="@container/view flex min-h-0 min-w-0 grow flex-col">
      <div
        className={clsx(
          'relative grid min-h-0 grow grid-cols-1 overflow-y-auto @2xl:grid-rows-[minmax(0,1fr)_auto]',
          hidePanel
            ? 'grid-rows-[minmax(0,1fr)_auto]'
            : 'grid-rows-[repeat(3,max-content)] @2xl:grid-cols-[minmax(0,1fr)_clamp(19rem,34%,42rem)]',
        )}
      >
        <div className="@container flex min-h-0 min-w-0 flex-col">
          <Headline {...{ text, held }}>{compact && <Caveats run={run} />}</Headline>
          <BranchBar {...text} />
          <div
            className={clsx(
              'relative min-h-36 grow',
              !hidePanel && '@max-2xl/view:h-[max(26rem,56dvh)]',
            )}
          >
            <TraceOverview
              {...{ shown, held, growing, selected, marked, forks, largeType, onFind }}
              onSelect={place.press}
              reading={place.reading}
              turn={turn}
              onLeave={place.scrollTo}
            >
              <ReadingNote />
              {served && !growing && shown.born > 0 && (
                <div className="flex @max-sm:*:gap-0 @max-sm:*:text-[0px] **:[svg]:size-3.5">
                  <served.ReadAgain node={last} />
                </div>
              )}
            </TraceOverview>
          </div>
          <Notices />
        </div>
        <div className="@2xl:col-span-full @2xl:row-start-2">
          <Transport
            compact={compact}
            tracks={
              <>
                <ChanceTrack {...{ trace, selected, onSelect }} />
                <AnswerStrip {...{ shown, held, selected, onSelect }} inView={place.inView} />
              </>
            }
            aboveButtons={<ChanceNote {...{ trace, onSelect }} />}
          />
        </div>
        {!hidePanel && (
          <aside
            aria-label={t('Details', '详情')}
            className="flex min-h-0 min-w-0 flex-col border-line bg-surface @max-2xl:h-[75dvh] @max-2xl:border-t @2xl:border-l"
          >
            {compact ? (
              textPanel
            ) : (
              <Tabs
                label={t('Details', '详情')}
                className="grow"
                value={tab}
                onChange={setTab}
                tabs={[{ id: 'text', label: t('Text', '全文'), content: textPanel }, ...details]}
              />
            )}
          </aside>
        )}
      </div>
    </div>
  );
}
