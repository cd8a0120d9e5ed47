import { useMutation } from '@tanstack/react-query';
import { GitFork } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { Button, Dialog, DraftNote, Form, Notice } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useSession } from '@/lib/client/run-context';
import { formOutline } from '@/lib/client/setup';
import { useSetupDraft } from '@/lib/client/setup-draft';
import { PRACTICE_MODEL } from '@/lib/core';
import { MethodFields, OptionFields } from './method-fields';
import { useFormError } from './use-form-error';

/** Forks the moment that was shown when the dialog opened. */
export function ForkDialog({ onClose }: { onClose(): void }): ReactElement {
  const t = useT();
  const session = useSession();
  const [{ at, base, driven, runId }] = useState(() => {
    const { at, tree, run } = session.store.getState();
    return { at, base: tree.spec, driven: run?.mode === 'driven', runId: session.runId };
  });
  const { task, input, strategy } = base;
  const usual = useMemo(() => ({ task, input, strategy }), [task, input, strategy]);
  const { setup, setSetup, draft } = useSetupDraft(`fork.${runId}`, usual, { base });
  const outline = useMemo(() => {
    const whole = formOutline(setup, base.language, base);
    // Only one search can go on from the tree of another.
    const strategies = whole.strategies.filter(
      (it) =>
        at === 1 ||
        it === whole.strategy ||
        it.id === strategy ||
        (it.searches && whole.strategy.searches),
    );
    return { ...whole, strategies };
  }, [setup, base, at, strategy]);

  const forking = useMutation({
    mutationFn: () =>
      session.fork({ ...setup, practice: { ...base.practice, ...setup.practice }, at }),
    onSuccess: onClose,
  });
  const { form, errorAt, unplaced } = useFormError(forking.error);
  const submit = (): void => {
    forking.mutate();
  };
  const model = setup.model ?? (driven ? base.model : PRACTICE_MODEL);
  const fields = { setup, outline, model, errorAt, onChange: setSetup };
  return (
    <Dialog
      title={t(`Fork from event ${at}`, `从事件 ${at} 分叉`)}
      description={t(
        'A new run with the same past, which goes on with the settings below.',
        '新的运行与这一次有相同的过去，之后按下面的设置继续。',
      )}
      onClose={onClose}
    >
      <Form ref={form} noValidate className="flex flex-col gap-3.5" onSubmit={submit}>
        <MethodFields {...fields} />
        <OptionFields {...fields} />
        <DraftNote draft={draft} />
        {unplaced && <Notice tone="bad">{unplaced}</Notice>}
        <Button
          type="submit"
          variant="primary"
          className="sticky bottom-0 ring-8 ring-surface"
          icon={GitFork}
          busy={forking.isPending}
        >
          {t('Create the fork', '创建分叉')}
        </Button>
      </Form>
    </Dialog>
  );
}
