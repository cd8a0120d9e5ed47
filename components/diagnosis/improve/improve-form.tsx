import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { Sparkles } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useMemo, type ReactElement } from 'react';
import { z } from 'zod';
import { ModelField } from '@/components/setup/model-field';
import {
  Button,
  CapField,
  Disclosure,
  DraftNote,
  Notice,
  SelectField,
  TextArea,
  TypedNumberField,
} from '@/components/ui';
import { useDraft } from '@/lib/client/draft';
import { formatCost } from '@/lib/client/figures';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useModels } from '@/lib/client/queries';
import { counted, phraseOf, PRACTICE_MODEL, type RunSpec } from '@/lib/core';
import {
  describePlan,
  type ImproveEstimate,
  type Improvement,
} from '@/lib/diagnosis/improve/improvement';
import { USUAL_REWRITES } from '@/lib/diagnosis/improve/strategy';
import { CATALOGUE } from '@/lib/engine/catalogue';
import { startingPoint, wordingOf } from '../judge/starting-point';
import { useSettled } from '../use-settled';
import { useChange } from '../queries';
import { CARD } from '../section';

const KINDS = CATALOGUE.evaluators.filter(({ asksModel }) => asksModel);
const RECORDED = 'recorded';

const number = z.union([z.number(), z.string()]).optional();
const typedSchema = z.object({
  kind: z.string().optional(),
  model: z.string().optional(),
  rewriter: z.string().optional(),
  unit: z.string().optional(),
  /** By kind, so that looking at another evaluator loses nothing. */
  prompts: z.record(z.string(), z.string()).optional(),
  ...{ rewrites: number, calls: number, cost: number },
});
type Typed = z.infer<typeof typedSchema>;

interface ImproveFormProps {
  batch: string;
  /** The spec of the batch's first run. */
  spec: RunSpec;
}

/** Says what a search would cost before it may start, and then opens it on the canvas. */
export function ImproveForm({ batch, spec }: ImproveFormProps): ReactElement {
  const t = useT();
  const router = useRouter();
  const models = useModels().data;
  const start = useMemo(() => startingPoint(spec, KINDS, models), [spec, models]);
  const draft = useDraft(`improve.${batch}`, typedSchema);
  const typed = draft.value ?? {};
  const change = (changes: Typed): void => draft.set({ ...typed, ...changes });

  // Only the server can say whether anything with a known truth has a score.
  const scored = !useEstimate(JSON.stringify({ batch })).error;
  const canAskAgain = start.kind === spec.evaluator.kind && start.model !== PRACTICE_MODEL;
  const { kind = scored && !canAskAgain ? RECORDED : start.kind, model = start.model } = typed;
  const { rewriter = model, unit = '', rewrites, calls, cost } = typed;
  const asks = kind !== RECORDED;
  const usual = kind === start.kind ? start : { prompt: undefined, options: {} };
  const edited = typed.prompts?.[kind] ?? usual.prompt;
  const wording = useMemo(() => wordingOf(spec, kind), [spec, kind]);
  const prompt = edited?.trim() && edited !== wording.usual ? edited : undefined;
  const request = {
    ...{ batch, unit: unit || undefined },
    ...(asks && { rewriter, rewrites, budget: { calls, cost } }),
    ...(asks && { evaluator: { ...usual.options, kind, model, prompt } }),
  };
  const body = JSON.stringify(request);
  const asked = useSettled(body);
  const estimate = useEstimate(asked);
  const { data, error } = asked === body ? estimate : { data: undefined, error: null };
  const create = useChange(
    () => api.post<Improvement>('/api/improvements', request),
    ({ run }) => router.push(`/runs/${run}`),
  );

  return (
    <form
      aria-label={t('Improve a judge', '改进评估器')}
      className={`${CARD} flex flex-col gap-4`}
      onSubmit={(event) => {
        event.preventDefault();
        create.mutate();
      }}
    >
      <div className="grid gap-3 sm:grid-cols-3">
        <SelectField
          label={t('Judge', '评估器')}
          value={kind}
          options={[
            { value: RECORDED, label: t('The recorded scores', '记录的分数') },
            ...KINDS.map(({ id, title }) => ({ value: id, label: t(title) })),
          ]}
          onChange={(id) => change({ kind: id })}
        />
        {asks && (
          <>
            <ModelField
              needsReal
              label={t('Model that judges', '评判用的模型')}
              value={model}
              onChange={(chosen) => change({ model: chosen })}
            />
            <ModelField
              label={t('Model that rewrites', '改写用的模型')}
              value={rewriter}
              onChange={(chosen) => change({ rewriter: chosen })}
            />
          </>
        )}
      </div>
      {asks && (
        <TextArea
          mono
          rows={7}
          label={t('Prompt to start from', '起始提示词')}
          help={
            t('Variables: ', '可用变量：') + wording.variables.map((it) => `{{${it}}}`).join(' ')
          }
          value={edited ?? wording.usual}
          onChange={(text) => change({ prompts: { ...typed.prompts, [kind]: text } })}
        />
      )}
      <Disclosure
        title={asks ? t('Goal and budget', '目标与预算') : t('Goal', '目标')}
        forceOpen={
          (rewrites ?? calls ?? cost ?? typed.unit) !== undefined || (asks && !!data?.tooFew)
        }
      >
        <div className="grid gap-3 sm:grid-cols-4">
          <SelectField
            label={t('What it must get right', '要判对的对象')}
            value={unit}
            options={[
              { value: '', label: t('What the data suits', '按数据而定') },
              { value: 'steps', label: t('Each step', '每个步骤') },
              { value: 'solutions', label: t('Whole solutions', '整个解答') },
            ]}
            onChange={(chosen) => change({ unit: chosen })}
          />
          {asks && (
            <>
              <TypedNumberField
                label={t('Rewrites', '改写次数')}
                placeholder={String(USUAL_REWRITES)}
                min={0}
                value={rewrites}
                onChange={(value) => change({ rewrites: value })}
              />
              <TypedNumberField
                label={t('Most calls', '调用次数上限')}
                placeholder={String(data?.budget.calls ?? '')}
                min={1}
                step={100}
                value={calls}
                onChange={(value) => change({ calls: value })}
              />
              <CapField value={cost} onChange={(value) => change({ cost: value })} />
            </>
          )}
        </div>
      </Disclosure>
      <DraftNote draft={draft} />
      {error && <Notice tone="bad">{t(phraseOf(error))}</Notice>}
      {data?.tooFew && <Notice tone="warn">{t(data.tooFew)}</Notice>}
      {data?.caution && !data.tooFew && <Notice tone="warn">{t(data.caution)}</Notice>}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t border-line pt-4">
        <Button
          type="submit"
          variant="primary"
          icon={Sparkles}
          disabled={!data || data.tooFew !== null}
          busy={create.isPending}
        >
          {t('Improve it', '开始改进')}
        </Button>
        <p role="status" className="min-w-0 grow basis-56 text-sm text-muted">
          {data ? !data.tooFew && <Price {...data} /> : !error && t('Counting…', '正在估算…')}
        </p>
      </div>
    </form>
  );
}

function useEstimate(request: string): UseQueryResult<ImproveEstimate> {
  return useQuery({
    queryKey: ['improve-estimate', request],
    queryFn: () => api.post<ImproveEstimate>('/api/improvements/estimate', JSON.parse(request)),
    refetchOnWindowFocus: false,
  });
}

function Price(estimate: ImproveEstimate): ReactElement {
  const t = useT();
  const { calls, cost } = estimate;
  const money =
    cost === null
      ? t('cost unknown, as a model has no price set', '模型未设置价格，花费未知')
      : cost === 0
        ? t('free', '免费')
        : t(`about ${formatCost(cost)}`, `约 ${formatCost(cost)}`);
  return (
    <>
      <strong className="font-medium text-ink">
        {calls === 0
          ? t('No call, free.', '不需要调用，免费。')
          : t(`Up to ${counted(calls, 'call')}, ${money}.`, `最多 ${calls} 次调用，${money}。`)}
      </strong>{' '}
      {t(describePlan(estimate))}
    </>
  );
}
