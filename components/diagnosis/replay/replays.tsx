import { Repeat } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactElement } from 'react';
import { SchemaFields, type Values } from '@/components/schema-form/schema-fields';
import { Button, Form, SelectField, toast, WorkStatus } from '@/components/ui';
import { formFieldsOf } from '@/lib/client/form-fields';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { useWork } from '@/lib/client/use-work';
import { commonOptionsSchema, say, type BatchView, type RunSpec } from '@/lib/core';
import { needsRecording, type ReplayResults, type ReplaySettings } from '@/lib/diagnosis';
import { CATALOGUE } from '@/lib/engine/catalogue';
import { useChange } from '../queries';
import { CARD, Section } from '../section';
import { SweepSection } from './sweep';

/** The sweep, and a form for any one replay. Either leads to the replayed batch. */
export function Replays({ batch, spec }: { batch: BatchView; spec: RunSpec }): ReactElement {
  const t = useT();
  const router = useRouter();
  const mayChange = !useViewOnly();
  const work = useWork();
  const replay = useChange(
    (settings: ReplaySettings) =>
      work.run((it) =>
        api.post<ReplayResults>(`/api/batches/${batch.id}/replays`, settings, undefined, it),
      ),
    (results) => router.push(`/batches/${results.batch}`),
  );
  const openPoint = (settings: ReplaySettings): void => {
    if (replay.isPending) return;
    toast(say('Replaying that point as a new batch…', '正在把这个点重放为新的批次…'));
    replay.mutate(settings);
  };
  const searches = CATALOGUE.strategies.some((it) => it.id === spec.strategy && it.searches);
  return (
    <div>
      {searches && <SweepSection batch={batch} onReplay={mayChange ? openPoint : undefined} />}
      {mayChange && (
        <Section
          title={t('Replay with other settings', '换个设置重放')}
          lead={t(
            'Answers are pooled by state across the batch, and a state with none is a dead end. The result is a new batch that opens on the canvas.',
            '整个批次的回答按状态汇总，没有记录的状态算走不通。结果是一个新批次，可以在画布上打开。',
          )}
        >
          <ReplayForm
            spec={spec}
            searches={searches}
            busy={replay.isPending}
            onReplay={replay.mutate}
          />
          <WorkStatus work={work} label={t('Replaying', '正在重放')} className="mt-3 max-w-xl" />
        </Section>
      )}
    </div>
  );
}

interface ReplayFormProps {
  spec: RunSpec;
  searches: boolean;
  busy: boolean;
  onReplay(settings: ReplaySettings): void;
}

function ReplayForm({ spec, searches, busy, onReplay }: ReplayFormProps): ReactElement {
  const t = useT();
  const [id, setId] = useState(spec.strategy);
  const [evaluator, setEvaluator] = useState('');
  const [options, setOptions] = useState<Values>({});
  const strategies = CATALOGUE.strategies.filter((it) => (searches ? it.searches : it.id === id));
  const strategy = strategies.find((it) => it.id === id);
  const { finish } = commonOptionsSchema.shape;
  const schema = searches ? strategy?.options.extend({ finish }) : strategy?.options;
  const free = CATALOGUE.evaluators.filter((it) => searches && !needsRecording(it));
  return (
    <Form
      className={`${CARD} flex max-w-xl flex-col gap-3`}
      onSubmit={() => onReplay({ strategy: id, evaluator: evaluator || undefined, options })}
    >
      <div className="grid gap-x-2 gap-y-3 sm:grid-cols-2">
        <SelectField
          label={t('Strategy', '策略')}
          value={id}
          options={strategies.map((it) => ({ value: it.id, label: t(it.title) }))}
          onChange={(chosen) => {
            setId(chosen);
            setOptions({});
          }}
        />
        <SelectField
          label={t('Scores', '分数来源')}
          value={evaluator}
          options={[
            { value: '', label: t('As recorded', '使用记录') },
            ...free.map((it) => ({ value: it.id, label: t(it.title) })),
          ]}
          onChange={setEvaluator}
        />
      </div>
      {schema && (
        <SchemaFields
          fields={formFieldsOf(schema, id === spec.strategy ? spec.options : {})}
          values={options}
          onChange={setOptions}
        />
      )}
      <Button type="submit" variant="primary" icon={Repeat} busy={busy} className="self-start">
        {t('Replay', '重放')}
      </Button>
    </Form>
  );
}
