import type { ReactElement, ReactNode } from 'react';
import { Disclosure } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { catalogueTitle } from '@/lib/client/method-names';
import { formatScore, type Reading } from '@/lib/core';
import { Alternatives } from './alternatives';
import { PromptSent, RawReply, WholeCall } from './journal-entry';
import { InspectorSection, type Inspected } from './section';

/** The evaluator's score, opened down to each raw sample. */
export function JudgementSection({ thought }: Inspected): ReactNode {
  const t = useT();
  const { judgement, judgedBy, userScore } = thought;
  if (!judgement) return null;
  const { evaluator, score, raw, why, readings = [] } = judgement;
  const opened = readings.some(({ origin }) => origin);
  const prompts = new Set(readings.flatMap(({ origin }) => origin?.call ?? []));
  const figure = score === null ? t('unscored', '无分数') : formatScore(score);
  const unscaled = raw === undefined ? undefined : Number(raw.toPrecision(6));
  const aside = [
    t(catalogueTitle('evaluators', evaluator)),
    unscaled !== undefined && t(`raw ${unscaled}`, `原始值 ${unscaled}`),
  ];
  return (
    <InspectorSection
      title={t(`Evaluator: ${figure}`, `评估器：${figure}`)}
      aside={aside.filter(Boolean).join(' · ')}
    >
      {userScore !== null && (
        <p className="text-user">
          {t('Your score overrules this one.', '你的评分优先于这个分数。')}
        </p>
      )}
      {why && <p className="wrap-anywhere text-muted">{t(why)}</p>}
      <div>
        {readings.map((reading, index) => (
          <Sample key={index} reading={reading} number={index + 1} />
        ))}
        {opened && [...prompts].map((call) => <PromptSent key={call} call={call} />)}
        {!opened && judgedBy.map((call) => <WholeCall key={call} call={call} />)}
      </div>
    </InspectorSection>
  );
}

function Sample({ reading, number }: { reading: Reading; number: number }): ReactElement {
  const t = useT();
  const { value, label, flag, origin } = reading;
  const title = (
    <span className="wrap-anywhere">
      <span className="font-normal text-muted">{t(`Sample ${number}`, `样本 ${number}`)}</span>{' '}
      {value === null ? <span className="text-warn">{t('unreadable', '无法解析')}</span> : label}
    </span>
  );
  const figure = <span className="text-xs text-muted tabular-nums">{formatScore(value)}</span>;
  return (
    <>
      {reading.alternatives && <Alternatives {...reading} />}
      {origin ? (
        <Disclosure title={title} aside={figure} defaultOpen={number === 1 || value === null}>
          <RawReply origin={origin} />
        </Disclosure>
      ) : (
        <p className="flex min-h-7 items-center justify-between gap-2 font-medium">
          {title}
          {figure}
        </p>
      )}
      {flag && <p className="pb-1 text-xs text-warn">{t(flag)}</p>}
    </>
  );
}
