import { counted, formatScore } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import {
  formatAuc,
  formatPercent,
  type Grade,
  type GradeReport,
  type JudgeGrade,
} from '@/lib/diagnosis';
import { table } from './table';

const MISTAKES_SHOWN = 3;

const TRUTHS = {
  correct: 'whether each step is correct',
  viable: 'whether the right answer can still be reached',
};

export function describeGrade(report: GradeReport): string {
  const { name, against, comparison, truth, problems, cases, sources } = report;
  const judges = against ? [report, against] : [report];
  const from = Object.entries(sources).map(([source, count]) => `${source} ${count}`);
  const probes = report.probes.map(({ found, sentence }) => {
    const verdict = found === null ? 'too few to tell' : found ? 'beyond noise' : 'nothing seen';
    return `  ${sentence.en} (${verdict})`;
  });
  const parts = [
    [
      `${name.en}, graded on ${TRUTHS[truth]}${from.length > 0 ? ` (${from.join(', ')})` : ''}`,
      `${counted(cases, 'step')} in ${counted(problems, 'problem')}. ${report.headline.en}`,
    ],
    [figures(comparison?.grades ?? judges, judges)],
    comparison ? [comparison.sentence.en] : [],
    probes.length > 0 ? ['Probes', ...probes] : [],
    mistakes(report, false),
    mistakes(report, true),
    judges.flatMap((it) =>
      it.cautions.map(({ en }) => `Note${against ? ` on ${it.name.en}` : ''}: ${en}`),
    ),
  ];
  return parts.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}

function figures(grades: Grade[], judges: JudgeGrade[]): string {
  const ranged = (value: number | null, interval: [number, number] | null): string =>
    formatAuc(value) + (interval ? ` (${interval.map((end) => end.toFixed(2)).join('–')})` : '');
  const rows: [string, (grade: Grade) => string][] = [
    ['AUC of steps', ({ steps }) => ranged(steps.auc, steps.interval)],
    ['AUC of solutions', ({ solutions }) => ranged(solutions.auc, solutions.interval)],
    ['First-error F1', ({ firstError }) => ranged(firstError.f1, firstError.interval)],
    ['  first error found', ({ firstError }) => formatPercent(firstError.flawed)],
    ['  sound solution passed', ({ firstError }) => formatPercent(firstError.sound)],
    ['Calibration error', ({ calibration }) => formatAuc(calibration.error)],
  ];
  const body = rows.map(([title, cell]) => [title, ...grades.map(cell)]);
  return table(
    judges.length > 1
      ? [['Where both scored', ...judges.map(({ name }) => name.en)], ...body]
      : body,
    true,
  );
}

function mistakes(report: GradeReport, good: boolean): string[] {
  const shown = report.mistakes.filter((it) => it.good === good).slice(0, MISTAKES_SHOWN);
  const lines = shown.flatMap(({ score, label, run, node, text, reason }) => [
    `  ${formatScore(score)}  ${label ?? run} #${node}: ${oneLine(text)}`,
    ...(reason ? [`        It said: ${oneLine(reason.en)}`] : []),
  ]);
  return shown.length > 0 ? [good ? 'Good, but marked down' : 'Bad, but passed', ...lines] : [];
}

function oneLine(text: string): string {
  return excerpt(text, 100).replace(/\s+/g, ' ');
}
