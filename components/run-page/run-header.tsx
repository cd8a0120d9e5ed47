import clsx from 'clsx';
import {
  Ellipsis,
  GitFork,
  Keyboard,
  Link2,
  ListTree,
  Minimize2,
  PanelRight,
  Pencil,
  Presentation,
  Trash2,
  Undo2,
} from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { ExportRunButton } from '@/components/export/export-run-button';
import { Caveats, RunStatusBadge } from '@/components/run/run-badges';
import { DeleteRunDialog, RenameDialog } from '@/components/runs/run-dialogs';
import {
  Button,
  copyLink,
  IconButton,
  Menu,
  MenuItem,
  MenuSeparator,
  onDemand,
} from '@/components/ui';
import { canEdit, canFork, improvesJudge } from '@/lib/client/abilities';
import { onKeys } from '@/lib/client/keys';
import { useT } from '@/lib/client/language';
import { useRun, useSession } from '@/lib/client/run-context';
import { linkToRun } from '@/lib/client/run-link';
import { describeMethod } from '@/lib/client/method-names';
import { linkToSetup } from '@/lib/client/setup-link';
import type { Run } from '@/lib/core';
import { KeysDialog } from './keys-dialog';

const ForkDialog = onDemand(
  async () => (await import('@/components/setup/fork-dialog')).ForkDialog,
);
const ImproveForkDialog = onDemand(
  async () => (await import('@/components/diagnosis/improve/fork-dialog')).ImproveForkDialog,
);
const SpansDialog = onDemand(async () => (await import('./spans-dialog')).SpansDialog);

interface RunHeaderProps {
  /** Goes before the title. */
  lead: ReactNode;
  presenting: boolean;
  onPresent(): void;
  onTogglePanel(): void;
  /** More tools, which go before Fork and Export. */
  children?: ReactNode;
}

type DialogName = 'fork' | 'rename' | 'delete' | 'keys' | 'spans';

export function RunHeader(props: RunHeaderProps): ReactElement {
  const { lead, presenting, onPresent, onTogglePanel, children } = props;
  const t = useT();
  const router = useRouter();
  const session = useSession();
  const run = useRun((state) => state.run)!;
  const readOnly = useRun((state) => state.readOnly);
  const hasSpans = useRun(({ whole }) => whole.source?.format === 'otlp');
  const forkable = useRun(canFork);
  const improving = useRun(improvesJudge);
  const Fork = improving ? ImproveForkDialog : ForkDialog;
  const undoable = useRun((state) => canEdit(state) && state.tree.edits.length > 0);
  const [dialog, setDialog] = useState<DialogName | null>(null);
  const close = (): void => setDialog(null);
  useEffect(() => onKeys({ '?': () => setDialog('keys') }), []);

  const copyMoment = (): void => {
    const { at, selected } = session.store.getState();
    void copyLink(linkToRun(run.id, { at, node: selected ?? undefined }));
  };
  const copySetup = (): void => void copyLink(linkToSetup(session.store.getState().tree.spec));
  return (
    <div className="@container shrink-0 border-b border-line bg-surface">
      <div className="flex min-h-13 flex-wrap items-center gap-x-3 gap-y-1 px-2 py-1.5 @2xl:flex-nowrap @2xl:px-3">
        {!presenting && lead}
        <Title run={run} />
        <div className="flex items-center gap-1.5 @max-2xl:w-full @max-2xl:flex-wrap @max-2xl:justify-end @max-2xl:gap-1">
          <div className="flex grow gap-1.5 @2xl:mr-1.5">
            <div className={clsx('flex', run.outcome && '@max-md:hidden')}>
              <RunStatusBadge run={run} />
            </div>
            <Caveats run={run} />
          </div>
          {undoable && (
            <IconButton
              icon={Undo2}
              variant="secondary"
              label={t('Undo', '撤销')}
              className="text-user!"
              onClick={() => void session.edit({ type: 'undo' })}
            />
          )}
          {children}
          {forkable && !presenting && (
            <Button icon={GitFork} className="@max-md:hidden" onClick={() => setDialog('fork')}>
              <span className="@max-4xl:sr-only">{t('Fork', '分叉')}</span>
            </Button>
          )}
          {presenting ? (
            <IconButton
              icon={Minimize2}
              label={t('Leave presenter mode', '退出演示模式')}
              onClick={onPresent}
            />
          ) : (
            <ExportRunButton />
          )}
          <Menu trigger={<IconButton icon={Ellipsis} label={t('More', '更多')} />}>
            {forkable && (
              <MenuItem icon={GitFork} onSelect={() => setDialog('fork')}>
                {t('Fork from this moment', '从此刻创建分叉')}
              </MenuItem>
            )}
            <MenuItem icon={Link2} onSelect={copyMoment}>
              {t('Copy a link to this moment', '复制此刻的链接')}
            </MenuItem>
            {forkable && !improving && run.mode === 'driven' && (
              <MenuItem icon={Link2} onSelect={copySetup}>
                {t('Copy a link to the set-up', '复制运行设置的链接')}
              </MenuItem>
            )}
            {hasSpans && (
              <MenuItem icon={ListTree} onSelect={() => setDialog('spans')}>
                {t('All spans', '全部跨度')}
              </MenuItem>
            )}
            <MenuSeparator />
            <MenuItem icon={Presentation} hint="p" onSelect={onPresent}>
              {t('Presenter mode', '演示模式')}
            </MenuItem>
            <MenuItem icon={PanelRight} hint="i" onSelect={onTogglePanel}>
              {t('Show or hide the side panel', '显示或隐藏侧栏')}
            </MenuItem>
            <MenuItem icon={Keyboard} hint="?" onSelect={() => setDialog('keys')}>
              {t('Keys', '快捷键')}
            </MenuItem>
            {!readOnly && (
              <>
                <MenuSeparator />
                <MenuItem icon={Pencil} onSelect={() => setDialog('rename')}>
                  {t('Rename', '重命名')}
                </MenuItem>
                <MenuItem icon={Trash2} onSelect={() => setDialog('delete')}>
                  {t('Delete', '删除')}
                </MenuItem>
              </>
            )}
          </Menu>
        </div>
      </div>
      {dialog === 'fork' && <Fork onClose={close} />}
      {dialog === 'keys' && <KeysDialog onClose={close} />}
      {dialog === 'spans' && <SpansDialog run={run} onClose={close} />}
      {dialog === 'rename' && <RenameDialog run={run} onClose={close} />}
      {dialog === 'delete' && (
        <DeleteRunDialog run={run} onClose={close} onDeleted={() => router.replace('/runs')} />
      )}
    </div>
  );
}

function Title({ run }: { run: Run }): ReactElement {
  const t = useT();
  const { name, forkOf, batch, mode } = run;
  const link = 'shrink-0 underline decoration-line-strong underline-offset-2 hover:text-accent';
  return (
    <div className="min-w-0 grow basis-0">
      <h1 title={name} className="truncate leading-tight font-semibold [word-spacing:0.08em]">
        {name}
      </h1>
      <p className="flex gap-2 text-xs text-muted">
        <span className="truncate">{t(describeMethod(run))}</span>
        {forkOf && (
          <Link prefetch={false} href={linkToRun(forkOf.run, { at: forkOf.at })} className={link}>
            {t(`forked at ${forkOf.at}`, `分叉自事件 ${forkOf.at}`)}
          </Link>
        )}
        {batch && (
          <Link prefetch={false} href={`/batches/${batch}`} className={link}>
            {mode === 'imported' && !batch.startsWith('live-')
              ? t('imported', '导入的日志')
              : t('its batch', '所在批次')}
          </Link>
        )}
      </p>
    </div>
  );
}
