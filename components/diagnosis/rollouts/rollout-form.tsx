import type { ReactElement } from 'react';
import { z } from 'zod';
import { ModelField } from '@/components/setup/model-field';
import { Button, CapField, DraftNote, Form, Notice, TypedNumberField } from '@/components/ui';
import { useDraft } from '@/lib/client/draft';
import { formatCost } from '@/lib/client/figures';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useModels } from '@/lib/client/queries';
import { counted, phraseOf, PRACTICE_MODEL } from '@/lib/core';
import { describeEstimate, ROLLOUTS_EACH, type RolloutEstimate } from '@/lib/diagnosis/rollouts';
import { useEstimate } from '../use-estimate';
import { useChange } from '../queries';
import type { RolloutSubject } from './jobs';

const figure = z.union([z.number(), z.string()]).optional();
const typedSchema = z.object({
  model: z.string().optional(),
  samples: figure,
  maxTokens: figure,
  cost: figure,
});

interface RolloutFormProps {
  subject: RolloutSubject;
  imported: boolean;
  /** False once the simulator has settled everything, when only a real model has more to say. */
  wanted: boolean;
}

/** Says what the rollouts would cost before they may start. */
export function RolloutForm({ subject, imported, wanted }: RolloutFormProps): ReactElement {
  const t = useT();
  const defaultModel = useModels().data?.defaultModel ?? PRACTICE_MODEL;
  const draft = useDraft(`rollouts.${subject.run ?? subject.batch}`, typedSchema);
  const typed = draft.value ?? {};
  const change = (changes: typeof typed): void => draft.set({ ...typed, ...changes });
  const { model = imported ? defaultModel : '', samples, maxTokens, cost } = typed;
  const request = { ...subject, model: model || undefined, samples, maxTokens, budget: { cost } };
  const { price, error } = useEstimate<RolloutEstimate>('/api/rollouts', request);
  const [main, rest] = price ? describeEstimate(price, formatCost) : [];
  const start = useChange(() => api.post('/api/rollouts', request));

  return (
    <Form
      noValidate
      aria-label={t('New rollouts', '新的推演')}
      className="flex flex-col gap-4"
      onSubmit={() => start.mutate()}
    >
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-5">
        <div className="col-span-2">
          <ModelField
            label={t('Model', '模型')}
            inherit={!imported}
            needsReal={imported}
            value={model}
            help={model === '' && price?.models.join(', ')}
            onChange={(chosen) => change({ model: chosen })}
          />
        </div>
        <TypedNumberField
          label={t('Rollouts of each', '每个想法推演次数')}
          placeholder={String(ROLLOUTS_EACH.usual)}
          min={ROLLOUTS_EACH.least}
          max={ROLLOUTS_EACH.most}
          value={samples}
          onChange={(count) => change({ samples: count })}
        />
        <TypedNumberField
          label={t('Longest reply', '回复长度上限')}
          placeholder={t('in tokens', '词元数')}
          min={1}
          step={256}
          value={maxTokens}
          onChange={(count) => change({ maxTokens: count })}
        />
        <CapField value={cost} onChange={(cap) => change({ cost: cap })} />
      </div>
      <DraftNote draft={draft} />
      {error && !start.isPending && (
        <Notice tone={wanted ? 'bad' : 'neutral'}>{t(phraseOf(error))}</Notice>
      )}
      {price?.caution && <Notice tone="warn">{t(price.caution)}</Notice>}
      {price?.skipped.map(({ runs, why }) => (
        <Notice key={why.en}>
          {t(`Left out: ${counted(runs, 'run')}. `, `有 ${runs} 次运行不在其中。`)}
          {t(why)}
        </Notice>
      ))}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t border-line pt-4">
        <Button type="submit" variant="primary" disabled={!price} busy={start.isPending}>
          {t('Make the rollouts', '开始推演')}
        </Button>
        <p role="status" className="min-w-0 grow basis-56 text-sm text-muted">
          {main && <strong className="font-medium text-ink">{t(main)} </strong>}
          {rest ? t(rest) : !error && t('Counting…', '正在估算…')}
        </p>
      </div>
    </Form>
  );
}
