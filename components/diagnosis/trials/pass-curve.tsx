import type { ReactElement } from 'react';
import { ScrollingTable } from '@/components/batch/scrolling-table';
import { ChartFigure, Plot, type PlotSeries } from '@/components/chart';
import { useT } from '@/lib/client/language';
import { formatCount } from '@/lib/core';
import { formatPercent } from '@/lib/diagnosis';
import type { TrialsReport } from '@/lib/diagnosis/trials';
import { CARD, Section } from '../section';

export function PassCurve({ curve }: { curve: TrialsReport['passAtK'] }): ReactElement {
  const t = useT();
  const title = t('Passing against the number of tries', '通过率随尝试次数的变化');
  const names = { any: 'pass@k', all: t('All of k', 'k 次全过') };
  const series = (['any', 'all'] as const).map((measure, index): PlotSeries => ({
    name: names[measure],
    tone: index ? 1 : 0,
    line: true,
    nudge: index ? 3 : -3,
    points: curve.map(({ k, [measure]: { value, low, high } }, x) => ({
      x,
      y: value,
      interval: [low, high],
      label: `${names[measure]}, k = ${k}: ${formatPercent(value)}`,
    })),
  }));
  const head = ['k', t('Tasks', '任务数'), names.any, names.all];
  return (
    <Section
      title={t('Can it be relied on?', '它可靠吗？')}
      lead={t(
        'pass@k is the chance that at least one of k tries passes. All of k is the chance that every one does, which is what its users would meet.',
        'pass@k 是 k 次尝试中至少通过一次的概率。“k 次全过”是每次都通过的概率，这才是用户实际会遇到的情况。',
      )}
    >
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_19rem]">
        <ChartFigure
          title={title}
          caption={t(
            'Means over tasks, with 95% intervals.',
            '各任务的平均值，须线是 95% 置信区间。',
          )}
          file="pass-at-k"
          className={CARD}
        >
          <Plot
            label={title}
            x={{
              label: t('Tries (k)', '尝试次数（k）'),
              ticks: [...curve.keys()],
              format: (x) => String(curve[x].k),
            }}
            y={{ label: t('Tasks that pass', '通过的任务'), max: 1, format: formatPercent }}
            series={series}
          />
        </ChartFigure>
        <ScrollingTable
          label={t('The same as figures', '对应的数字')}
          head={head.map((it) => (
            <th key={it}>{it}</th>
          ))}
        >
          {curve.map(({ k, tasks, any, all }) => (
            <tr key={k} className="text-sm tabular-nums">
              <td>{k}</td>
              <td>{formatCount(tasks)}</td>
              <td>{any.value.toFixed(3)}</td>
              <td>{all.value.toFixed(3)}</td>
            </tr>
          ))}
        </ScrollingTable>
      </div>
    </Section>
  );
}
