import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { CheckField, Form } from '@/components/ui';
import type { Backend } from '@/lib/client/backend';
import type { FormDraft } from '@/lib/client/form-draft';
import { httpBackend } from '@/lib/client/http-backend';
import { useLanguage, useT } from '@/lib/client/language';
import { useModels } from '@/lib/client/queries';
import { paceAt, recalledSpeed } from '@/lib/client/replay';
import type { FormOutline, Setup } from '@/lib/client/setup';
import { linkToSetup } from '@/lib/client/setup-link';
import { PRACTICE_MODEL, type Run } from '@/lib/core';
import { MethodFields, OptionFields } from './method-fields';
import { ProblemFields } from './problem-fields';
import { StartBar } from './start-bar';
import { useFormError } from './use-form-error';

interface SetupFormProps {
  setup: Setup;
  outline: FormOutline;
  draft: FormDraft<Setup>['draft'];
  onChange(setup: Setup): void;
  onStarted(run: Run): void;
  /** A page with no server has its own backend, and its own addresses. */
  backend?: Backend;
  path?: string;
}

/** A run is made paused and then resumed, because only `resume` can set a pace for the eye. */
export async function startRun(backend: Backend, setup: Setup): Promise<Run> {
  const run = await backend.create({ ...setup, paused: true });
  if (setup.paused) return run;
  return backend.command(run.id, { type: 'resume', pace: paceAt(recalledSpeed()) });
}

export function SetupForm(props: SetupFormProps): ReactElement {
  const { setup, outline, draft, onChange, onStarted, backend = httpBackend, path } = props;
  const t = useT();
  const language = useLanguage((state) => state.language);
  const defaultModel = useModels().data?.defaultModel ?? PRACTICE_MODEL;
  const model = setup.model ?? defaultModel;
  // Another browser has another language, and another server another model, so a link names both.
  const whole = { ...setup, language: setup.language ?? language, model };
  const starting = useMutation({
    mutationFn: (spec: Setup) => startRun(backend, spec),
    onSuccess: onStarted,
  });
  const { form, errorAt, unplaced } = useFormError(starting.error);

  const change = (changed: Setup): void => {
    if (starting.isError) starting.reset();
    onChange(changed);
  };
  const submit = (): void => {
    if (!starting.isPending) starting.mutate(whole);
  };
  const fields = { setup, outline, errorAt, onChange: change };
  return (
    <Form ref={form} noValidate aria-label={t('A new run', '新的运行')} onSubmit={submit}>
      <div className="flex flex-col gap-3.5 px-4 pt-4">
        <ProblemFields {...fields} />
        <MethodFields {...fields} model={model} />
        <OptionFields {...fields} model={model}>
          <CheckField
            label={t('Wait for me before the first move', '开始后先等我操作')}
            checked={setup.paused ?? false}
            onChange={(paused) => change({ ...setup, paused })}
          />
        </OptionFields>
      </div>
      <StartBar
        error={unplaced}
        busy={starting.isPending}
        draft={draft}
        link={linkToSetup(whole, path)}
        linkLabel={t('Copy a link to this set-up', '复制这个运行设置的链接')}
      />
    </Form>
  );
}
