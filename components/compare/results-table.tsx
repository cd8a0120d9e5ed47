import type { ReactElement } from 'react';
import { formatCost } from '@/lib/client/figures';
import { useT } from '@/lib/client/language';
import { formatShort, say, type Phrase } from '@/lib/core';
import { solvedWithin, type CostMeasure, type ComparisonPlan } from '@/lib/course/compare';
import { summariseArm, type ArmRun } from '@/lib/course/trials';
import { formatInterval, formatPercent } from '@/lib/diagnosis';
import { SideName } from './side-name';

export const MEASURE_COLUMNS: { id: CostMeasure; title: Phrase; format(amount: number): string }[] =
  [
    { id: 'calls', title: say('Calls', '调用'), format: (calls) => formatShort(calls) },
    {
      id: 'tokens',
      title: say('Tokens', '词元'),
      format: (tokens) => formatShort(Math.round(tokens)),
    },
    { id: 'cost', title: say('Cost', '花费'), format: formatCost },
  ];

export interface ResultsProps {
  plan: ComparisonPlan;
  results: ArmRun[][];
}

export function SidesTable({ plan, results }: ResultsProps): ReactElement {
  const t = useT();
  const cell = 'py-1.5 pl-3 text-right whitespace-nowrap';
  const mean = (arm: number, { id, format }: (typeof MEASURE_COLUMNS)[number]): string => {
    const amount = summariseArm(results[arm], arm)[id];
    if (results[arm].length === 0) return '–';
    return amount === null ? t('unknown', '未知') : format(amount);
  };
  return (
    <table className="w-full text-sm tabular-nums">
      <caption className="caption-bottom pt-1.5 text-left text-xs text-muted">
        {t('Calls, tokens and cost are means per run.', '调用、词元和花费均为每次运行的平均值。')}
      </caption>
      <thead className="text-xs text-muted *:*:font-medium">
        <tr>
          <th className="text-left">{t('Side', '各方')}</th>
          <th className={cell}>{t('Solved', '解出率')}</th>
          <th className={`${cell} @max-xl:hidden`}>{t('95% interval', '95% 区间')}</th>
          {MEASURE_COLUMNS.map(({ id, title }) => (
            <th key={id} className={cell}>
              {t(title)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {plan.entrants.map(({ letter, name }, index) => {
          const solved = solvedWithin(results[index]);
          return (
            <tr key={letter} className="border-t border-line">
              <th scope="row" className="w-full max-w-0 text-left font-medium @xl:w-2/5">
                <SideName index={index} name={name} />
              </th>
              <td className={cell}>
                <span className="mr-2 text-xs text-muted @max-xl:hidden">
                  {solved.count}/{solved.total}
                </span>{' '}
                <strong className="inline-block min-w-9 font-semibold">
                  {formatPercent(solved.value)}
                </strong>
              </td>
              <td className={`${cell} text-muted @max-xl:hidden`}>
                {solved.total > 0 ? formatInterval(solved) : '–'}
              </td>
              {MEASURE_COLUMNS.map((measure) => (
                <td key={measure.id} className={cell}>
                  {mean(index, measure)}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
