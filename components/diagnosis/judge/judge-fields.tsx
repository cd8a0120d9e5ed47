import type { ReactElement, ReactNode } from 'react';
import { SchemaFields } from '@/components/schema-form/schema-fields';
import { ModelField } from '@/components/setup/model-field';
import { CapField, Disclosure, SelectField, TextArea } from '@/components/ui';
import { formFieldsOf } from '@/lib/client/form-fields';
import { useT } from '@/lib/client/language';
import { KINDS, type TypedJudge } from './use-judge';

export interface JudgeFieldsProps {
  judge: TypedJudge;
  /** The runs came from a log, which does not record its prompts. */
  imported: boolean;
  /** Further fields for the first row. */
  beside?: ReactNode;
}

export function JudgeFields({ judge, imported, beside }: JudgeFieldsProps): ReactElement {
  const t = useT();
  const { typed, change, method, model, prompt, options, variables } = judge;
  const kind = method.id;
  const help = [
    imported &&
      !judge.recordedPrompt &&
      t(
        'The log does not hold its own prompt, so this starts from ours. ',
        '日志里没有它自己的提示词，所以这里先给出我们的。',
      ),
    t('Variables: ', '可用变量：'),
    variables.map((name) => `{{${name}}}`).join(' '),
  ];
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-4">
        <SelectField
          label={t('Evaluator', '评估器')}
          value={kind}
          options={KINDS.map(({ id, title }) => ({ value: id, label: t(title) }))}
          onChange={(id) => change({ kind: id })}
        />
        {method.asksModel && (
          <ModelField
            label={t('Model', '模型')}
            value={model}
            onChange={(chosen) => change({ model: chosen })}
          />
        )}
        {beside}
      </div>
      {method.asksModel && (
        <TextArea
          mono
          rows={9}
          label={t('Prompt', '提示词')}
          help={help.filter(Boolean).join('')}
          value={prompt}
          onChange={(text) => change({ prompts: { ...typed.prompts, [kind]: text } })}
        />
      )}
      <Disclosure
        title={t('Samples, weights and spending', '采样、权重与花费')}
        forceOpen={typed.options?.[kind] !== undefined || typed.cost !== undefined}
      >
        <div className="flex max-w-lg flex-col gap-3">
          <SchemaFields
            key={kind}
            fields={formFieldsOf(method.options)}
            values={options}
            onChange={(values) => change({ options: { ...typed.options, [kind]: values } })}
          />
          <CapField value={typed.cost} onChange={(cap) => change({ cost: cap })} />
        </div>
      </Disclosure>
    </>
  );
}
