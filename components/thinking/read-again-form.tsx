import type { ReactElement } from 'react';
import { z } from 'zod';
import { Price } from '@/components/diagnosis/judge/price';
import { useChange } from '@/components/diagnosis/queries';
import { useEstimate } from '@/components/diagnosis/use-estimate';
import { ModelField } from '@/components/setup/model-field';
import { Button, CapField, DraftNote, Form, Notice, TypedNumberField } from '@/components/ui';
import { useDraft } from '@/lib/client/draft';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useModels } from '@/lib/client/queries';
import { phraseOf, PRACTICE_MODEL } from '@/lib/core';
import type { Estimate } from '@/lib/diagnosis';

const figure = z.union([z.number(), z.string()]).optional();
const typedSchema = z.object({ model: z.string().optional(), maxTokens: figure, cost: figure });

/** Says what a reading would cost before it may start. */
export function ReadingForm({ path, node }: { path: string; node?: number }): ReactElement {
  const t = useT();
  const defaultModel = useModels().data?.defaultModel ?? PRACTICE_MODEL;
  const draft = useDraft('reading', typedSchema);
  const typed = draft.value ?? {};
  const change = (changes: typeof typed): void => draft.set({ ...typed, ...changes });
  const { model = defaultModel, maxTokens, cost } = typed;
  const request = { model, node, maxTokens, budget: { cost } };
  const { price, error } = useEstimate<Estimate>(path, request);
  const start = useChange(() => api.post(path, request));

  return (
    <Form
      noValidate
      aria-label={t('A new reading', '新的解读')}
      className="flex flex-col gap-4"
      onSubmit={() => start.mutate()}
    >
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        <div className="col-span-2">
          <ModelField
            needsReal
            label={t('Model', '模型')}
            value={model}
            onChange={(chosen) => change({ model: chosen })}
          />
        </div>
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
      {error && (
        <Notice tone={model === PRACTICE_MODEL ? 'neutral' : 'bad'}>{t(phraseOf(error))}</Notice>
      )}
      {price?.caution && <Notice>{t(price.caution)}</Notice>}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t border-line pt-4">
        <Button type="submit" variant="primary" disabled={!price} busy={start.isPending}>
          {t('Read it', '开始解读')}
        </Button>
        <p role="status" className="min-w-0 grow basis-56 text-sm text-muted">
          {price ? <Price {...price} /> : !error && t('Counting…', '正在估算…')}
        </p>
      </div>
    </Form>
  );
}
