import { Download, Trash2 } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, ConfirmDialog, Notice } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { isSettingUp, useLocalChange, useLocalModels } from '@/lib/client/local-models';
import { formatBytes, LOCAL_PREFIX, phraseOf, type LocalModel } from '@/lib/core';
import { SetUpDialog } from './set-up-dialog';
import { SetupProgress } from './setup-progress';
import { SmallModelLabel } from './small-model-label';

/** For Settings: the models on this machine, and the way to another. */
export function LocalModelList(): ReactElement {
  const t = useT();
  const { data: view, error } = useLocalModels();
  const change = useLocalChange();
  const [dialog, setDialog] = useState<{ offer?: string } | null>(null);
  const [removing, setRemoving] = useState<LocalModel | null>(null);
  const working = isSettingUp(view);
  const failed = error ?? change.error;
  const why = failed ? phraseOf(failed) : !dialog && view?.setup?.error;
  const removeButton = (onClick: () => void): ReactElement => (
    <Button size="sm" icon={Trash2} disabled={working || change.isPending} onClick={onClick}>
      {t('Remove', '移除')}
    </Button>
  );
  return (
    <>
      <ul className="divide-y divide-line rounded-xl border border-line bg-surface">
        {view?.ready.map((it) => (
          <Row key={it.model} actions={removeButton(() => setRemoving(it))}>
            <div className="flex flex-wrap items-center gap-2">
              <span className="font-medium">{it.title}</span>
              <code className="font-mono text-xs text-muted">{it.model}</code>
              <SmallModelLabel models={[it.model]} />
            </div>
            <p className="mt-0.5 text-muted">
              {formatBytes(it.bytes)} · {it.licence ?? it.file}
            </p>
          </Row>
        ))}
        {view?.unfinished.map(({ name, bytes }) => (
          <Row
            key={name}
            actions={
              <>
                <Button size="sm" onClick={() => setDialog({ offer: name })}>
                  {t('Go on', '继续')}
                </Button>
                {removeButton(() => change.mutate({ remove: name }))}
              </>
            }
          >
            {t(
              `${name} is not ready: ${formatBytes(bytes)} of it is downloaded.`,
              `${name} 尚未就绪：已下载 ${formatBytes(bytes)}。`,
            )}
          </Row>
        ))}
        {view?.setup && working ? (
          <Row>
            <SetupProgress setup={view.setup} />
          </Row>
        ) : (
          <Row
            actions={
              <Button
                size="sm"
                variant={view?.ready.length ? 'secondary' : 'primary'}
                icon={Download}
                onClick={() => setDialog({})}
              >
                {t('Set up a local model', '安装本地模型')}
              </Button>
            }
          >
            <p className="text-muted">
              {t(
                'A real model with no key: it runs here, and nothing that you ask leaves this machine.',
                '不需要密钥的真实模型：它在本机运行，你的问题不会离开这台电脑。',
              )}
            </p>
          </Row>
        )}
      </ul>
      {why && (
        <Notice tone="bad" className="mt-2">
          {t(why)}
        </Notice>
      )}
      {dialog && <SetUpDialog offer={dialog.offer} onClose={() => setDialog(null)} />}
      {removing && (
        <ConfirmDialog
          title={t(`Remove ${removing.title}?`, `移除 ${removing.title}？`)}
          action={t('Remove', '移除')}
          onConfirm={() => change.mutate({ remove: removing.model.slice(LOCAL_PREFIX.length) })}
          onClose={() => setRemoving(null)}
        >
          {removing.licence
            ? t('Its file is deleted. Its runs are kept.', '模型文件会被删除，它的运行记录会保留。')
            : t('Your file and its runs are kept.', '你的文件和它的运行记录都会保留。')}
        </ConfirmDialog>
      )}
    </>
  );
}

function Row({ actions, children }: { actions?: ReactNode; children: ReactNode }): ReactElement {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3 text-sm">
      <div className="min-w-0 grow basis-56 wrap-anywhere">{children}</div>
      {actions && <div className="flex gap-2">{actions}</div>}
    </li>
  );
}
