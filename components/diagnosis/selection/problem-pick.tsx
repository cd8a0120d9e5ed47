import clsx from 'clsx';
import { Check, CircleHelp, X } from 'lucide-react';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { Badge, RichText } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { linkToRun } from '@/lib/client/run-link';
import { combine, counted, formatScore } from '@/lib/core';
import { asFormula } from '@/lib/core/markup';
import {
  WAY_NAMES,
  type PickedProblem,
  type ShownSample,
  type Way,
} from '@/lib/diagnosis/selection';

const LINK = 'rounded text-xs font-medium whitespace-nowrap text-accent hover:underline';

/** A problem, with the sample that was chosen beside the right one that was not. */
export function ProblemPick({ problem, way }: { problem: PickedProblem; way: Way }): ReactElement {
  const t = useT();
  const { run, label, expected, samples, chosen, missed } = problem;
  return (
    <li className="py-4">
      <RichText text={problem.problem} className="text-sm font-medium" />
      <div className="mt-1 flex flex-wrap items-baseline gap-x-3 text-xs text-muted">
        {label && <span className="wrap-anywhere">{label}</span>}
        {expected && (
          <span className="min-w-0 wrap-anywhere">
            {t('Expected: ', '预期答案：')}
            <RichText inline text={asFormula(expected)} />
          </span>
        )}
        <span>{t(counted(samples, 'sample'), `${samples} 个样本`)}</span>
        <Link href={linkToRun(run)} prefetch={false} className={LINK}>
          {t('Open the run', '打开运行')}
        </Link>
      </div>
      {(chosen ?? missed) && (
        <div className={clsx('mt-3 grid items-start gap-3', chosen && missed && 'md:grid-cols-2')}>
          {chosen && <SampleCard {...{ run, way }} title={t(WAY_NAMES[way])} sample={chosen} />}
          {missed && (
            <SampleCard
              {...{ run, way }}
              title={t('Passed over', '被错过的样本')}
              sample={missed}
            />
          )}
        </div>
      )}
    </li>
  );
}

interface SampleCardProps {
  run: string;
  way: Way;
  title: string;
  sample: ShownSample;
}

function SampleCard({ run, way, title, sample }: SampleCardProps): ReactElement {
  const t = useT();
  const { place, node, answer, right, score, votes, weight, steps, parts } = sample;
  const scores = steps.map((step) => step.score).filter((it) => it !== null);
  const lowest = new Set(scores).size > 1 ? combine(scores, 'min') : undefined;
  const facts = [
    t(`Sample ${place + 1}`, `第 ${place + 1} 个样本`),
    score !== null && t(`score ${fineScore(score)}`, `分数 ${fineScore(score)}`),
    votes > 0 && t(counted(votes, 'vote'), `${votes} 票`),
    way === 'weighted' &&
      votes > 0 &&
      t(`${fineScore(weight)} in all`, `总分 ${fineScore(weight)}`),
  ];
  return (
    <article aria-label={title} className="min-w-0 overflow-hidden rounded-xl border border-line">
      <header className="flex flex-col gap-1 border-b border-line px-3 py-2">
        <div className="flex flex-wrap items-center gap-2 text-sm">
          <span className="font-semibold">{title}</span>
          {right === null && <Badge icon={CircleHelp}>{t('Cannot tell', '无法判断')}</Badge>}
          {right !== null && (
            <Badge tone={right ? 'good' : 'bad'} icon={right ? Check : X}>
              {right ? t('Right', '正确') : t('Wrong', '错误')}
            </Badge>
          )}
          <span className="line-clamp-2 min-w-0 wrap-anywhere">
            {answer === null ? (
              t('No answer', '没有答案')
            ) : (
              <RichText inline text={asFormula(answer)} />
            )}
          </span>
        </div>
        <div className="flex flex-wrap justify-between gap-x-3 text-xs text-muted tabular-nums">
          {facts.filter(Boolean).join(' · ')}
          <Link href={linkToRun(run, { node })} prefetch={false} className={LINK}>
            {t('Show on the canvas', '在画布上查看')}
          </Link>
        </div>
      </header>
      <ol
        tabIndex={0}
        aria-label={t('Steps', '步骤')}
        className="relative max-h-96 overflow-y-auto py-1 text-sm -outline-offset-2"
      >
        {steps.map((step) => (
          <li
            key={step.node}
            className={clsx(
              'flex gap-3 border-l-3 py-1.5 pr-3 pl-2.25',
              step.score === lowest ? 'border-warn' : 'border-transparent',
            )}
          >
            <div className="min-w-0 grow wrap-anywhere">
              <RichText text={step.text} />
            </div>
            {scores.length > 0 && (
              <span className="w-10 shrink-0 text-right text-xs leading-5 text-muted tabular-nums">
                {formatScore(step.score)}
                {step.score !== null && <ScoreBar score={step.score} />}
                {step.score === lowest && (
                  <span className="block text-warn">{t('lowest', '最低')}</span>
                )}
              </span>
            )}
          </li>
        ))}
      </ol>
      {parts.length > 1 && (
        <p className="border-t border-line px-3 py-2 text-xs text-muted tabular-nums">
          {t('Its scores are not one for each step: ', '它的分数与步骤不是一一对应的：')}
          {parts.map(formatScore).join(', ')}
        </p>
      )}
    </article>
  );
}

function ScoreBar({ score }: { score: number }): ReactElement {
  return (
    <span aria-hidden className="block h-1 rounded-full bg-sunken">
      <span className="block h-1 rounded-full bg-accent" style={{ width: `${score * 100}%` }} />
    </span>
  );
}

/** Rivals are often close, and a product is often tiny. */
function fineScore(score: number): string {
  return String(Number(score.toPrecision(score < 1 ? 3 : 4)));
}
