import { useMutation } from '@tanstack/react-query';
import { GitFork } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { ModelField } from '@/components/setup/model-field';
import { Button, Dialog, Form, Notice, TypedNumberField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useSession } from '@/lib/client/run-context';
import type { TypedNumber } from '@/lib/client/typed-number';
import { modelFor, phraseOf } from '@/lib/core';

/** A fork keeps the judge and the split, so only the rewriting can change. */
export function ImproveForkDialog({ onClose }: { onClose(): void }): ReactElement {
  const t = useT();
  const session = useSession();
  const [{ at, spec }] = useState(() => {
    const { at, tree } = session.store.getState();
    return { at, spec: tree.spec };
  });
  const rewriting = spec.options.rewrites !== undefined;
  const [model, setModel] = useState(modelFor(spec, 'proposer'));
  const [rewrites, setRewrites] = useState(spec.options.rewrites as TypedNumber);
  const changes = rewriting && { proposer: { model }, options: { rewrites } };
  const forking = useMutation({
    mutationFn: () => session.fork({ at, model: spec.model, ...changes }),
    onSuccess: onClose,
  });
  const submit = (): void => {
    forking.mutate();
  };
  return (
    <Dialog
      title={t(`Fork from event ${at}`, `从事件 ${at} 分叉`)}
      description={t(
        'It holds out the same problems, and each further test on them is held to a stricter level.',
        '分支留出的题目不变，此后每多检验一次，标准都会更严格。',
      )}
      onClose={onClose}
    >
      <Form noValidate className="flex flex-col gap-3.5" onSubmit={submit}>
        {rewriting && (
          <>
            <ModelField
              label={t('Model that rewrites', '改写用的模型')}
              value={model}
              onChange={setModel}
            />
            <TypedNumberField
              label={t('Rewrites in all', '改写总次数')}
              min={0}
              value={rewrites}
              onChange={setRewrites}
            />
          </>
        )}
        {forking.error && <Notice tone="bad">{t(phraseOf(forking.error))}</Notice>}
        <Button type="submit" variant="primary" icon={GitFork} busy={forking.isPending}>
          {t('Create the fork', '创建分叉')}
        </Button>
      </Form>
    </Dialog>
  );
}
