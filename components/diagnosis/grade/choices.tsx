import type { ReactElement } from 'react';
import { SelectField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { SOURCE_NAMES, type GradeQuery, type GradeReport, type Grading } from '@/lib/diagnosis';

import { NOBODY, type useChoice } from './use-choice';

interface ChoicesProps extends ReturnType<typeof useChoice> {
  gradings: Grading[];
  report: GradeReport;
}

type Source = NonNullable<GradeQuery['source']>;

export function Choices({ choice, judges, gradings, report, choose }: ChoicesProps): ReactElement {
  const t = useT();
  const options = judges.map((id) => ({
    value: id,
    label: gradings.find((it) => it.id === id)?.name ?? t('The recorded scores', '记录中的分数'),
  }));
  const sources = [...new Set([...Object.keys(report.sources), choice.source ?? []].flat())];
  return (
    <div className="mb-5 grid grid-cols-[repeat(auto-fill,minmax(10rem,1fr))] gap-3 lg:flex lg:*:max-w-64 lg:*:flex-1">
      {judges.length > 1 && (
        <>
          <SelectField
            label={t('Judge', '评判器')}
            value={choice.judge}
            options={options}
            onChange={(judge) => choose({ judge })}
          />
          <SelectField
            label={t('Against', '对比')}
            value={choice.against ?? NOBODY}
            options={[
              ...options.filter(({ value }) => value !== choice.judge),
              { value: NOBODY, label: t('No other', '不对比') },
            ]}
            onChange={(against) => choose({ against })}
          />
        </>
      )}
      {report.gradable.correct > 0 && report.gradable.viable > 0 && (
        <SelectField
          label={t('Graded on', '评测依据')}
          value={choice.truth ?? report.truth}
          options={[
            { value: 'correct', label: t('Is the step correct?', '这一步对不对') },
            { value: 'viable', label: t('Can it reach the answer?', '能否到达答案') },
          ]}
          onChange={(truth) => choose({ truth, source: undefined })}
        />
      )}
      {(sources.length > 1 || choice.source) && (
        <SelectField
          label={t('Truth from', '真值来源')}
          value={choice.source ?? ''}
          options={[
            { value: '', label: t('Every source', '所有来源') },
            ...sources.map((id) => ({ value: id, label: t(SOURCE_NAMES[id as Source]) })),
          ]}
          onChange={(source) => choose({ source: source || undefined })}
        />
      )}
      <SelectField
        label={t('Problems', '题目')}
        value={choice.part}
        options={[
          { value: 'all', label: t('All', '全部') },
          { value: 'training', label: t('The half to learn from', '用来改进的一半') },
          { value: 'held-out', label: t('The held-out half', '留出的一半') },
        ]}
        onChange={(part) => choose({ part })}
      />
    </div>
  );
}
