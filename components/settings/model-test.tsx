import type { UseMutationResult } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { Button, Notice, SelectField, TextField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { clip, phraseOf, type ConnectionTest } from '@/lib/core';

interface ModelTestProps {
  provider: string;
  /** Empty for a server that lists none, whose model's name is then typed. */
  models: string[];
  test: UseMutationResult<ConnectionTest, Error, string>;
}

export function ModelTest({ provider, models, test }: ModelTestProps): ReactElement {
  const t = useT();
  const [model, setModel] = useState(models[0] ?? '');
  return (
    <>
      <div className="flex flex-wrap items-end gap-2">
        <div className="min-w-0 grow basis-56">
          {models.length > 0 ? (
            <SelectField
              label={t(`Models (${models.length})`, `模型（${models.length} 个）`)}
              value={model}
              onChange={setModel}
              options={models.map((name) => ({ value: name, label: `${provider}/${name}` }))}
            />
          ) : (
            <TextField label={t('Model name', '模型名称')} value={model} onChange={setModel} />
          )}
        </div>
        <Button busy={test.isPending} disabled={!model.trim()} onClick={() => test.mutate(model)}>
          {t('Send one short request', '发送一条简短请求')}
        </Button>
      </div>
      {test.error && <Notice tone="bad">{t(phraseOf(test.error))}</Notice>}
      {test.data && <Answer name={`${provider}/${test.variables}`} result={test.data} />}
    </>
  );
}

function Answer({ name, result }: { name: string; result: ConnectionTest }): ReactElement {
  const t = useT();
  const { ms, notes } = result;
  const text = clip(result.text, 120);
  return (
    <Notice tone={notes.length > 0 ? 'warn' : 'good'}>
      {t(`${name} answered in ${ms} ms: “${text}”`, `${name} 在 ${ms} 毫秒内回复：“${text}”`)}
      {notes.map((note) => (
        <p key={note.en}>{t(note)}</p>
      ))}
    </Notice>
  );
}
