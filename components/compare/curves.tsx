import type { ReactElement } from 'react';
import { ChartFigure, Plot, type ChartTone, type PlotSeries } from '@/components/chart';
import { useT } from '@/lib/client/language';
import { counted } from '@/lib/core';
import { budgetsFor, solvedWithin } from '@/lib/course/compare';
import { summariseArm } from '@/lib/course/trials';
import { formatInterval, formatPercent } from '@/lib/diagnosis';
import { MEASURE_COLUMNS, type ResultsProps } from './results-table';

const NUDGE = 5;

/** Accuracy against each thing that a run spends. The sides are read at the same budgets. */
export function Curves(props: ResultsProps): ReactElement {
  const t = useT();
  return (
    <>
      <div className="grid gap-x-8 gap-y-5 @3xl:grid-cols-2 @7xl:grid-cols-3">
        {MEASURE_COLUMNS.map((measure) => (
          <Curve key={measure.id} {...props} measure={measure} />
        ))}
      </div>
      <p className="max-w-3xl text-xs leading-relaxed text-muted">
        {t(
          'Read upwards from a budget to compare the sides at equal expense. Several samples in one request are one call, so look at tokens too. The intervals allow for seeds of one problem being alike; where they overlap widely, add problems before choosing.',
          '从某个预算向上看，就是各方在相同开销下的表现。一次请求中的多个采样只算一次调用，所以也要看词元。区间已考虑同一题目的不同种子彼此相关；区间大幅重叠时，请先增加题目再下结论。',
        )}
      </p>
    </>
  );
}

function Curve({
  plan,
  results,
  measure,
}: ResultsProps & { measure: (typeof MEASURE_COLUMNS)[number] }): ReactElement {
  const t = useT();
  const { id, format } = measure;
  const noun = t(measure.title).toLowerCase();
  const sides = plan.entrants.map(({ letter, name }, index) => ({
    ...{ letter, name: `${letter} ${t(name)}`, tone: index as ChartTone },
    ...{ own: results[index], mean: summariseArm(results[index], index)[id] },
  }));
  const lettersWith = (mean: null | 0): string =>
    sides.flatMap((side) => (side.mean === mean ? side.letter : [])).join(t(', ', '、'));
  const [unknown, free] = [lettersWith(null), id === 'cost' ? lettersWith(0) : ''];
  const drawn = sides.filter(({ mean }) => (id === 'cost' ? mean : mean !== null));
  const leftOut = [
    unknown && t(`Unknown for ${unknown}.`, `${unknown} 的${noun}未知。`),
    free && t(`${free} cost nothing.`, `${free} 不产生花费。`),
  ].filter(Boolean);
  const title = t(`Accuracy against ${noun}`, `解出率与${noun}`);
  if (drawn.length === 0) {
    return (
      <p className="text-xs text-muted @3xl:col-span-full">
        {t(`There is no chart of ${noun}.`, `没有${noun}的图表。`)} {leftOut.join(' ')}
      </p>
    );
  }

  const counting = drawn.flatMap(({ own }) => own);
  const budgets = budgetsFor(counting, id);
  const series = drawn.map(({ name, tone, own }, index): PlotSeries => {
    const points = budgets.map((budget) => {
      const solved = solvedWithin(own, id, budget);
      const share = `${formatPercent(solved.value)} (${formatInterval(solved)})`;
      const label = `${name}, ${noun} ≤ ${format(budget)}: ${share}`;
      return {
        x: budget,
        y: solved.value ?? 0,
        interval: [solved.low, solved.high] as [number, number],
        label,
      };
    });
    return { name, tone, points, line: true, nudge: (index - (drawn.length - 1) / 2) * NUDGE };
  });
  const each = results[0].length;
  const caption = [
    drawn.length === 1 && `${drawn[0].name}${t('.', '。')}`,
    t(
      `${counted(each, 'run')} a side, with 95% intervals.`,
      `每方 ${each} 次运行，竖线为 95% 区间。`,
    ),
    counting.some(({ run }) => run.usesOracle) &&
      t('A side was shown the truth by the oracle.', '有一方使用了真值评估。'),
    counting.some(({ run }) => run.usesKey) &&
      t('A side was told by the answer key when to try again.', '有一方靠标准答案得知何时重试。'),
    ...leftOut,
  ];
  return (
    <ChartFigure
      title={title}
      caption={caption.filter(Boolean).join(' ')}
      file={`compare-${plan.task}-${id}`}
      simulated={counting.some(({ run }) => run.simulated)}
    >
      <Plot
        label={title}
        x={{ label: t(`Budget of ${noun} a run`, `每次运行的${noun}预算`), log: true, format }}
        y={{
          label: t('Solved within the budget', '预算内解出的比例'),
          max: 1,
          format: formatPercent,
        }}
        series={series}
        height={180}
      />
    </ChartFigure>
  );
}
