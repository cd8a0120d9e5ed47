import { CircleHelp, Equal, TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge, Notice, SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { counted, formatCount, say } from '@/lib/core';
import type { GradeReport } from '@/lib/diagnosis';
import { CARD } from '../section';
import { Calibration } from './calibration';
import { GradeFigures } from './figures';
import { Mistakes } from './mistakes';
import { Probes } from './probes';

const VERDICTS = {
  better: { tone: 'good', icon: TrendingUp, word: say('Better', '更好') },
  worse: { tone: 'bad', icon: TrendingDown, word: say('Worse', '更差') },
  noise: { tone: 'neutral', icon: Equal, word: say('No better', '没有更好') },
  'too-few': { tone: 'warn', icon: CircleHelp, word: say('Cannot tell', '无法判断') },
} as const;

export function GradeView({ report }: { report: GradeReport }): ReactElement {
  const t = useT();
  const { against, comparison, part } = report;
  const { cases, problems } = comparison?.grades[0] ?? report;
  const judges = against ? [report, against] : [report];
  const { word, ...look } = VERDICTS[comparison?.verdict ?? 'noise'];
  return (
    <div className="flex flex-col gap-4">
      <div className={`${CARD} flex flex-col gap-4`}>
        <div className="flex flex-wrap items-center gap-2 text-xs text-muted">
          {comparison && <Badge {...look}>{t(word)}</Badge>}
          {judges.some(({ simulated }) => simulated) && <SimulatorLabel />}
          {t(
            `${counted(cases, 'step')} in ${counted(problems, 'problem')}`,
            `${formatCount(problems)} 道题中的 ${formatCount(cases)} 个步骤`,
          )}
          {comparison && t(', scored by both', '，两者都评过分')}
        </div>
        <p
          role="status"
          className="max-w-3xl text-lg leading-snug font-medium tracking-tight wrap-anywhere"
        >
          {t(comparison?.sentence ?? report.headline)}
        </p>
        {comparison?.verdict === 'better' && part !== 'held-out' && (
          <p className="-mt-2 max-w-3xl text-sm text-muted">
            {t(
              'A prompt that was written from these mistakes is flattered by them. Read the half to learn from, and confirm it on the held-out half.',
              '照着这些错误写出的提示词，在这些题上会显得更好。请只看用来改进的一半，再用留出的一半确认。',
            )}
          </p>
        )}
        {cases > 0 && <GradeFigures report={report} />}
        {judges.flatMap(({ judge, name, cautions }) =>
          cautions.map((caution) => (
            <Notice key={judge + caution.en} tone="warn">
              {against && `${t(name)}${t(': ', '：')}`}
              {t(caution)}
            </Notice>
          )),
        )}
      </div>
      {report[report.level].auc !== null && (
        <>
          <div className="grid items-start gap-4 md:grid-cols-2">
            <Calibration judges={judges} />
            <Probes judges={judges} />
          </div>
          <Mistakes report={report} />
        </>
      )}
    </div>
  );
}
