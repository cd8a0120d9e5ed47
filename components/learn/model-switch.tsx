import clsx from 'clsx';
import { useState, type ReactElement } from 'react';
import { Button, Dialog } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { PRACTICE_MODEL } from '@/lib/core';
import { useSetting } from './setting';

/** PROVIDER/NAME, and so neither the simulator nor a person. */
export function isReal(model: string): boolean {
  return /^[^/]+\/./.test(model);
}

interface ModelSwitchProps {
  /** Null for the practice model. */
  model: string | null;
  onChange(model: string | null): void;
}

/** With a real model configured it is one click. Otherwise it asks for one, or says why it cannot. */
export function ModelSwitch({ model, onChange }: ModelSwitchProps): ReactElement {
  const t = useT();
  const { server } = useSetting();
  const [asking, setAsking] = useState(false);
  const [chosen, setChosen] = useState(PRACTICE_MODEL);
  const flip = (): void => {
    if (model) onChange(null);
    else if (server?.model) onChange(server.model);
    else setAsking(true);
  };
  const confirm = (): void => {
    setAsking(false);
    onChange(chosen);
  };
  return (
    <>
      <Button role="switch" aria-checked={model !== null} variant="ghost" size="sm" onClick={flip}>
        <span
          className={clsx(
            'flex w-7 rounded-full p-0.5',
            model ? 'justify-end bg-accent' : 'bg-line-strong',
          )}
        >
          <span className="size-3 rounded-full bg-surface" />
        </span>
        {t('Real model', '真实模型')}
      </Button>
      {asking && (
        <Dialog
          title={t('Run this lesson on a real model', '用真实模型运行这节课')}
          onClose={() => setAsking(false)}
        >
          {server ? (
            <div className="flex flex-col gap-3 text-sm">
              <p className="text-muted">
                {t(
                  'Choose a real model. A local one needs no key and costs nothing; a provider’s calls are paid for as usual. The lesson starts again.',
                  '请选择一个真实模型。本地模型不需要密钥，也不花钱；提供方的调用照常计费。这节课会从头开始。',
                )}
              </p>
              <server.ModelField
                needsReal
                label={t('Model', '模型')}
                value={chosen}
                onChange={setChosen}
              />
              <Button
                variant="primary"
                className="self-end"
                disabled={!isReal(chosen)}
                onClick={confirm}
              >
                {t('Use this model', '使用这个模型')}
              </Button>
            </div>
          ) : (
            <p className="text-sm text-muted">
              {t(
                'This page cannot call a model, so it runs on the simulator. To use a real one, run thoughtscope on your own machine with a key or a local model, and open the lesson there.',
                '这个页面无法调用模型，所以使用模拟器。想用真实模型，请在自己的电脑上运行 thoughtscope，配好密钥或本地模型，再从那里打开这节课。',
              )}
            </p>
          )}
        </Dialog>
      )}
    </>
  );
}
