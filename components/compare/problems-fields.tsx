import { useMemo, type ReactElement } from 'react';
import { ProblemFields, TaskField } from '@/components/setup/problem-fields';
import type { ErrorAt } from '@/components/setup/use-form-error';
import { NumberField, SelectField, TextArea } from '@/components/ui';
import { useLanguage, useT } from '@/lib/client/language';
import { formOutline, type Setup } from '@/lib/client/setup';
import { choose, counted, type Language } from '@/lib/core';
import {
  builtInProblems,
  readProblems,
  sidesFor,
  USUAL,
  writeProblems,
  type Comparison,
} from '@/lib/course/compare';
import { CATALOGUE } from '@/lib/engine';

export interface ComparisonFieldsProps {
  comparison: Comparison;
  errorAt: ErrorAt;
  onChange(comparison: Comparison): void;
}

/** What every side is given: the task, the problem or problems, and the same limit on calls. */
export function ProblemsFields(props: ComparisonFieldsProps): ReactElement {
  const { comparison, errorAt, onChange } = props;
  const t = useT();
  const pageLanguage = useLanguage((state) => state.language);
  const { task, input, view, sides, language = pageLanguage } = comparison;
  const outline = useMemo(() => formOutline({ task, input }, language), [task, input, language]);
  const change = (changed: Setup): void => {
    const chosen = choose(CATALOGUE.tasks, changed.task, 'task');
    const afresh = chosen.id !== task && { problems: undefined, sides: sidesFor(chosen, sides) };
    onChange({ ...comparison, ...afresh, task: chosen.id, input: changed.input });
  };
  const fields = { setup: { task, input }, outline, errorAt, onChange: change };
  const amount = (name: 'calls' | 'seeds', label: string): ReactElement => (
    <NumberField
      label={label}
      min={1}
      step={1}
      placeholder={String(USUAL[name])}
      error={errorAt(name)}
      value={comparison[name]}
      onChange={(value) => onChange({ ...comparison, [name]: value })}
    />
  );
  return (
    <>
      {view === 'one' ? (
        <ProblemFields {...fields} />
      ) : (
        <>
          <TaskField {...fields} />
          <SetField {...props} />
        </>
      )}
      <div className="grid auto-cols-fr grid-flow-col gap-3">
        {amount('calls', t('Most calls a run', '每次运行调用上限'))}
        {view === 'many' && amount('seeds', t('Seeds', '随机种子数'))}
      </div>
      {comparison.language && (
        <SelectField
          label={t('Language of the prompts', '提示词的语言')}
          options={[
            { value: 'en', label: 'English' },
            { value: 'zh', label: '中文' },
          ]}
          value={language}
          onChange={(chosen) => onChange({ ...comparison, language: chosen as Language })}
        />
      )}
    </>
  );
}

function SetField({ comparison, errorAt, onChange }: ComparisonFieldsProps): ReactElement {
  const t = useT();
  const pageLanguage = useLanguage((state) => state.language);
  const { task, problems, language = pageLanguage } = comparison;
  const builtIn = useMemo(() => writeProblems(builtInProblems(task, language)), [task, language]);
  const count = readProblems(problems ?? builtIn).length;
  return (
    <TextArea
      label={t('Problems', '题目')}
      rows={4}
      spellCheck={false}
      help={t(
        `${counted(count, 'problem')}: one a line, or with a line of --- between long ones.`,
        `共 ${count} 个：每行一个；多行的题目用一行 --- 隔开。`,
      )}
      error={errorAt('problems')}
      value={problems ?? builtIn}
      onChange={(text) => onChange({ ...comparison, problems: text })}
    />
  );
}
