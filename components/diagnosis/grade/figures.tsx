import type { ReactElement, ReactNode } from 'react';
import { useT } from '@/lib/client/language';
import { formatCount, formatScore, say, type Phrase } from '@/lib/core';
import {
  formatAuc,
  formatPercent,
  formatSigned,
  type Grade,
  type GradeReport,
} from '@/lib/diagnosis';

type Interval = [number, number] | null;

interface Row {
  id: 'steps' | 'solutions' | 'firstError';
  title: Phrase;
  meaning: Phrase;
  of(grade: Grade): { value: number | null; interval: Interval; detail?: Phrase };
}

function rowsFor({ truth, scoring }: GradeReport): Row[] {
  const threshold = formatScore(scoring.threshold);
  const byAuc = (level: 'steps' | 'solutions'): Row['of'] => {
    return ({ [level]: { auc, interval, good, bad } }) => ({
      ...{ value: auc, interval },
      detail: say(
        `${formatCount(good)} good, ${formatCount(bad)} bad`,
        `好 ${formatCount(good)}，坏 ${formatCount(bad)}`,
      ),
    });
  };
  return [
    {
      id: 'steps',
      title: say('AUC of steps', '步骤的 AUC'),
      meaning:
        truth === 'correct'
          ? say('A correct step outscores a wrong one', '正确步骤得分高于错误步骤')
          : say('A viable step outscores a dead one', '可行步骤得分高于死路'),
      of: byAuc('steps'),
    },
    {
      id: 'solutions',
      title: say('AUC of solutions', '解答的 AUC'),
      meaning:
        truth === 'correct'
          ? say('A sound solution outscores a flawed one', '无误的解答得分高于有错的')
          : say('A right answer outscores a wrong one', '答对的解答得分高于答错的'),
      of: byAuc('solutions'),
    },
    {
      id: 'firstError',
      title: say('First-error F1', '首错 F1'),
      meaning: say(
        `Its first score under ${threshold} is the first bad step`,
        `第一个低于 ${threshold} 的分数正是第一个坏步骤`,
      ),
      of: ({ firstError: { f1, interval, flawed, sound } }) => ({
        ...{ value: f1, interval },
        detail: say(
          `finds ${formatPercent(flawed)}, passes ${formatPercent(sound)} of the sound`,
          `找到 ${formatPercent(flawed)}，放行无误解答的 ${formatPercent(sound)}`,
        ),
      }),
    },
  ];
}

/** One judge's figures, or two side by side with their difference. */
export function GradeFigures({ report }: { report: GradeReport }): ReactElement {
  const t = useT();
  const { against, comparison } = report;
  const judges = against ? [report, against] : [report];
  const grades = comparison?.grades ?? judges;
  const rows = rowsFor(report).filter((row) => grades.some((it) => row.of(it).value !== null));
  const heading = 'px-2 py-2 sm:px-3 text-left text-xs font-medium text-muted';
  return (
    <div
      tabIndex={0}
      role="group"
      aria-label={t('Figures', '指标')}
      className="-mx-2 sm:-mx-3 overflow-x-auto"
    >
      <table className="w-full text-sm">
        <thead>
          <tr>
            <th className={heading}>{t('With 95% intervals', '附 95% 置信区间')}</th>
            {judges.map(({ judge, name }) => (
              <th key={judge} className={`${heading} wrap-anywhere text-ink`}>
                {t(name)}
              </th>
            ))}
            {comparison && <th className={heading}>{t('Difference', '差值')}</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, title, meaning, of }) => (
            <tr key={id} className="border-t border-line align-top">
              <th scope="row" className="px-2 py-2.5 sm:px-3 text-left font-medium">
                {t(title)}
                <Small>{t(meaning)}</Small>
              </th>
              {grades.map((grade, index) => {
                const { value, interval, detail } = of(grade);
                return (
                  <Cell key={index} figure={formatAuc(value)}>
                    {interval && <Small>{interval.map((end) => end.toFixed(2)).join('–')}</Small>}
                    {value !== null && detail && <Small>{t(detail)}</Small>}
                  </Cell>
                );
              })}
              {comparison && <Gain {...comparison[id]} />}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Gain(props: {
  before: number | null;
  after: number | null;
  interval: Interval;
}): ReactElement {
  const { before, after, interval } = props;
  const t = useT();
  const [low, high] = interval?.map((end) => formatSigned(end, 2)) ?? [];
  return (
    <Cell figure={before === null || after === null ? '–' : formatSigned(after - before)}>
      {interval && <Small>{t(`${low} to ${high}`, `${low} 到 ${high}`)}</Small>}
    </Cell>
  );
}

function Cell({ figure, children }: { figure: string; children: ReactNode }): ReactElement {
  return (
    <td className="px-2 py-2.5 sm:px-3 tabular-nums">
      <span className="text-base font-semibold">{figure}</span>
      {children}
    </td>
  );
}

function Small({ children }: { children: ReactNode }): ReactElement {
  return <span className="block text-xs font-normal text-muted">{children}</span>;
}
