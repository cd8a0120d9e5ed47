import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { Sparkles } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactElement } from 'react';
import { z } from 'zod';
import { ModelField } from '@/components/setup/model-field';
import { Button, DraftNote, Form, Notice, SelectField, TypedNumberField } from '@/components/ui';
import { useDraft } from '@/lib/client/draft';
import { formatCost } from '@/lib/client/figures';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { counted, phraseOf, PRACTICE_MODEL, type RunSpec } from '@/lib/core';
import {
  describeImprovePlan,
  type ImproveEstimate,
  type Improvement,
} from '@/lib/diagnosis/improve/improvement';
import { USUAL_REWRITES } from '@/lib/diagnosis/improve/strategy';
import { JudgeFields } from '../judge/judge-fields';
import { useJudge } from '../judge/use-judge';
import { useChange } from '../queries';
import { CARD } from '../section';
import { useSettled } from '../use-settled';

const typedNumber = z.union([z.number(), z.string()]).optional();
const typedSchema = z.object({
  start: z.string().optional(),
  unit: z.string().optional(),
  rewriter: z.string().optional(),
  rewrites: typedNumber,
  calls: typedNumber,
});
type Typed = z.infer<typeof typedSchema>;

interface ImproveFormProps {
  batch: string;
  /** The spec of the batch's first run. */
  spec: RunSpec;
  imported: boolean;
}

/** Says what a search would cost before it may start, and then opens it on the canvas. */
export function ImproveForm({ batch, spec, imported }: ImproveFormProps): ReactElement {
  const t = useT();
  const router = useRouter();
  const judge = useJudge(`improve-judge.${batch}`, spec);
  const draft = useDraft(`improve.${batch}`, typedSchema);
  const typed = draft.value ?? {};
  const change = (changes: Typed): void => draft.set({ ...typed, ...changes });

  // Only the server can say whether anything with a known truth has a score.
  const scored = !useEstimate(JSON.stringify({ batch })).error;
  const canAskAgain = !imported && judge.model !== PRACTICE_MODEL;
  const { start = scored && !canAskAgain && !judge.draft.value ? 'recorded' : 'asked' } = typed;
  const { rewriter = judge.model, unit = '', rewrites, calls } = typed;
  const asks = start === 'asked';
  const rewriting = asks && judge.method.asksModel;
  const request = {
    ...{ batch, unit: unit || undefined },
    ...(asks && { evaluator: judge.evaluator }),
    ...(rewriting && { rewriter, rewrites, budget: { calls, cost: judge.typed.cost } }),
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
    <Form
      aria-label={t('Improve a judge', '改进评判器')}
      className={`${CARD} flex flex-col gap-4`}
      onSubmit={() => create.mutate()}
    >
      <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-4">
        <SelectField
          label={t('Start from', '起点')}
          value={start}
          options={[
            { value: 'recorded', label: t('The recorded scores', '记录的分数') },
            { value: 'asked', label: t('A judge to ask', '要调用的评判器') },
          ]}
          onChange={(chosen) => change({ start: chosen })}
        />
        <SelectField
          label={t('What it must get right', '要判对的对象')}
          value={unit}
          options={[
            { value: '', label: t('What suits the data', '按数据而定') },
            { value: 'steps', label: t('Each step', '每个步骤') },
            { value: 'solutions', label: t('Whole solutions', '整个解答') },
          ]}
          onChange={(chosen) => change({ unit: chosen })}
        />
        {rewriting && (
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
          </>
        )}
      </div>
      {asks && (
        <JudgeFields
          {...{ judge, imported }}
          beside={
            rewriting && (
              <ModelField
                label={t('Rewriter', '改写者')}
                value={rewriter}
                onChange={(chosen) => change({ rewriter: chosen })}
              />
            )
          }
        />
      )}
      <DraftNote draft={asks && judge.draft.value ? judge.draft : draft} />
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
    </Form>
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
      {t(describeImprovePlan(estimate))}
    </>
  );
}
