import { useQuery } from '@tanstack/react-query';
import { FlaskConical } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { SchemaFields } from '@/components/schema-form/schema-fields';
import { ModelField } from '@/components/setup/model-field';
import {
  Button,
  CapField,
  Disclosure,
  DraftNote,
  Notice,
  SelectField,
  TextArea,
  TextField,
} from '@/components/ui';
import { fieldsOf } from '@/lib/client/form-fields';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useModels } from '@/lib/client/queries';
import { phraseOf, type RunSpec } from '@/lib/core';
import type { Estimate, Experiment, ExperimentRequest, Scope } from '@/lib/diagnosis';
import { CATALOGUE } from '@/lib/engine/catalogue';
import { useChange } from '../queries';
import { CARD } from '../section';
import { SCOPE_NAMES, startingPoint, useSettled, useTyped, wordingOf } from './draft';
import { Price } from './price';

const KINDS = CATALOGUE.evaluators.filter(({ id }) => id !== 'human');

interface ExperimentFormProps {
  subject: Pick<ExperimentRequest, 'batch' | 'run'>;
  /** The first is the default. */
  scopes: Scope[];
  /** The spec of the run, or of the batch's first. */
  spec: RunSpec;
  /** It came from a log, which does not record its prompts. */
  imported: boolean;
  onStarted(experiment: Experiment): void;
}

/** Sets up an experiment, and says what it would cost before it may start. */
export function ExperimentForm(props: ExperimentFormProps): ReactElement {
  const { subject, scopes, spec, imported, onStarted } = props;
  const t = useT();
  const models = useModels().data;
  const start = useMemo(() => startingPoint(spec, KINDS, models), [spec, models]);
  const { typed, change, draft } = useTyped(subject);

  const scope = scopes.find((id) => id === typed.scope) ?? scopes[0];
  const evaluator = KINDS.find(({ id }) => id === (typed.kind ?? start.kind)) ?? KINDS[0];
  const kind = evaluator.id;
  const { model = start.model, cost } = typed;
  const usual = kind === start.kind ? start : { prompt: undefined, options: {} };
  const edited = typed.prompts?.[kind] ?? usual.prompt;
  const options = typed.options?.[kind] ?? usual.options;
  const wording = useMemo(() => wordingOf(spec, kind), [spec, kind]);
  const prompt = edited?.trim() && edited !== wording.usual ? edited : undefined;
  const request = {
    ...{ ...subject, scope, budget: { cost } },
    evaluator: { ...options, kind, ...(evaluator.asksModel && { model, prompt }) },
  };
  const body = JSON.stringify(request);
  const asked = useSettled(body);
  const estimate = useQuery({
    queryKey: ['estimate', asked],
    queryFn: () => api.post<Estimate>('/api/experiments/estimate', JSON.parse(asked)),
    refetchOnWindowFocus: false,
  });
  const current = asked === body ? estimate : undefined;
  const create = useChange(
    () => api.post<Experiment>('/api/experiments', { ...request, name: typed.name }),
    (experiment) => {
      if (typed.name) change({ name: undefined });
      onStarted(experiment);
    },
  );

  return (
    <form
      aria-label={t('New experiment', '新实验')}
      className={`${CARD} flex flex-col gap-4`}
      onSubmit={(event) => {
        event.preventDefault();
        create.mutate();
      }}
    >
      <div className="grid gap-3 sm:grid-cols-3">
        <SelectField
          label={t('Evaluator', '评估器')}
          value={kind}
          options={KINDS.map(({ id, title }) => ({ value: id, label: t(title) }))}
          onChange={(id) => change({ kind: id })}
        />
        {evaluator.asksModel && (
          <ModelField
            label={t('Model', '模型')}
            value={model}
            onChange={(chosen) => change({ model: chosen })}
          />
        )}
        {scopes.length > 1 && (
          <SelectField
            label={t('Candidates', '候选范围')}
            value={scope}
            options={scopes.map((id) => ({ value: id, label: t(SCOPE_NAMES[id]) }))}
            onChange={(id) => change({ scope: id })}
          />
        )}
      </div>
      {evaluator.asksModel && (
        <TextArea
          mono
          rows={9}
          label={t('Prompt', '提示词')}
          help={<PromptHelp variables={wording.variables} imported={imported && !start.prompt} />}
          value={edited ?? wording.usual}
          onChange={(text) => change({ prompts: { ...typed.prompts, [kind]: text } })}
        />
      )}
      <div className="max-w-lg">
        <TextField
          label={t('Name (optional)', '名称（可选）')}
          value={typed.name ?? ''}
          maxLength={80}
          onChange={(name) => change({ name })}
        />
      </div>
      <Disclosure
        title={t('Samples, weights and spending', '采样、权重与花费')}
        forceOpen={typed.options?.[kind] !== undefined || cost !== undefined}
      >
        <div className="flex max-w-lg flex-col gap-3">
          <SchemaFields
            key={kind}
            fields={fieldsOf(evaluator.options)}
            values={options}
            onChange={(values) => change({ options: { ...typed.options, [kind]: values } })}
          />
          <CapField value={cost} onChange={(cap) => change({ cost: cap })} />
        </div>
      </Disclosure>
      <DraftNote draft={draft} />
      {current?.error && <Notice tone="bad">{t(phraseOf(current.error))}</Notice>}
      {current?.data?.caution && <Notice tone="warn">{t(current.data.caution)}</Notice>}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t border-line pt-4">
        <Button
          type="submit"
          variant="primary"
          icon={FlaskConical}
          disabled={!current?.data}
          busy={create.isPending}
        >
          {t('Score them again', '重新评分')}
        </Button>
        <p role="status" className="min-w-0 grow basis-56 text-sm text-muted">
          {current?.data ? (
            <Price {...current.data} />
          ) : (
            !current?.error && t('Counting…', '正在估算…')
          )}
        </p>
      </div>
    </form>
  );
}

function PromptHelp({
  variables,
  imported,
}: {
  variables: string[];
  imported: boolean;
}): ReactElement {
  const t = useT();
  return (
    <>
      {imported &&
        t(
          'The log does not hold its own prompt, so this starts from ours. ',
          '日志里没有它自己的提示词，所以这里先给出我们的。',
        )}
      {t('Variables: ', '可用变量：')}
      {variables.map((name) => `{{${name}}}`).join(' ')}
    </>
  );
}
