import clsx from 'clsx';
import Link from 'next/link';
import { useState, type ReactElement } from 'react';
import { ScrollingTable } from '@/components/batch/scrolling-table';
import { Button, ShowMore } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { linkToRun } from '@/lib/client/run-link';
import { formatCount, say, type Phrase } from '@/lib/core';
import { formatPercent } from '@/lib/diagnosis';
import {
  measureName,
  measureOf,
  TRACE_MEASURES,
  VERDICT_NAMES,
  type ListedTrace,
  type ThinkingReport,
} from '@/lib/diagnosis/thinking';
import { Section } from '../section';
import { isListed, LIST_ID, nameOf, type TraceListView } from './use-trace-view';

const AT_FIRST = 50;
const SHOWN: Partial<Record<ListedTrace['shown'], Phrase>> = {
  summary: say('a summary', '摘要'),
  part: say('partly hidden', '部分隐藏'),
  hidden: say('thinking hidden', '思考被隐藏'),
  none: say('no thinking', '没有思考'),
};

interface TraceListProps {
  report: ThinkingReport;
  view: TraceListView;
  open(view: TraceListView): void;
}

/** The traces behind a figure. Each opens at its first right answer, where it has one. */
export function TraceList({ report: { traces, unit }, view, open }: TraceListProps): ReactElement {
  const t = useT();
  const [most, setMost] = useState(AT_FIRST);
  const after = view.by === 'first' ? 'first' : 'afterRight';
  const figure = (trace: ListedTrace, by: TraceListView['by']): number => {
    if (by === 'afterRight' || by === 'first')
      return (trace[by]?.characters ?? NaN) / trace.characters;
    return by ? measureOf(trace, by, unit) : 0;
  };
  const rank = (trace: ListedTrace): number => figure(trace, view.by) || 0;
  const listed = traces.filter((it) => isListed(it, view)).sort((a, b) => rank(b) - rank(a));
  const columns = [
    ...TRACE_MEASURES.map((by) => ({ by, name: measureName(by, unit) })),
    after === 'first'
      ? ({ by: after, name: say('After the first answer', '第一个答案之后') } as const)
      : ({ by: after, name: say('After a right answer', '正确答案之后') } as const),
  ];
  const name = nameOf(view);
  const title = `${name ? t(name) : t('The traces', '各份思考记录')} · ${formatCount(listed.length)}`;
  const head = (
    <>
      <th>{t('Problem', '题目')}</th>
      <th>{t('Ending', '结局')}</th>
      {columns.map(({ by, name }) => (
        <th key={by} className="text-right" aria-sort={view.by === by ? 'descending' : undefined}>
          <button
            type="button"
            className={clsx(
              '-my-1 min-h-6 cursor-pointer whitespace-nowrap hover:underline',
              view.by === by && 'text-accent',
            )}
            onClick={() => open({ ...view, by })}
          >
            {t(name)}
            {view.by === by && <span aria-hidden> ↓</span>}
          </button>
        </th>
      ))}
    </>
  );
  return (
    <div id={LIST_ID} tabIndex={-1} className="border-t border-line outline-none first:border-t-0">
      <Section
        title={title}
        actions={
          name && (
            <Button size="sm" onClick={() => open({})}>
              {t('List all', '列出全部')}
            </Button>
          )
        }
      >
        <ScrollingTable label={title} head={head}>
          {listed.slice(0, most).map((trace) => (
            <tr key={`${trace.run} ${trace.node}`}>
              <td className="min-w-56">
                <Link
                  prefetch={false}
                  href={linkToRun(trace.run, { node: trace.firstRight ?? trace.node })}
                  className="block min-h-6 font-medium text-accent hover:underline"
                >
                  {[trace.label, trace.title].filter(Boolean).join(' · ')}
                </Link>
              </td>
              <td className="min-w-36">
                {[
                  VERDICT_NAMES[trace.verdict],
                  trace.cutOff ? say('cut off', '被截断') : SHOWN[trace.shown],
                ]
                  .flatMap((it) => (it ? t(it) : []))
                  .join(' · ')}
              </td>
              {columns.map(({ by }) => {
                const value = figure(trace, by);
                const format = by === after ? formatPercent : formatCount;
                return (
                  <td key={by} className="text-right tabular-nums">
                    {Number.isNaN(value) || trace.characters === 0 ? '–' : format(value)}
                  </td>
                );
              })}
            </tr>
          ))}
        </ScrollingTable>
        <ShowMore left={listed.length - most} onClick={() => setMost(most * 4)} />
      </Section>
    </div>
  );
}
