'use client';

import clsx from 'clsx';
import { PanelLeftClose, Plus } from 'lucide-react';
import { usePathname, useSearchParams } from 'next/navigation';
import { useMemo, useState, type ReactElement } from 'react';
import { RunPageOnDemand } from '@/components/entrance/run-parts';
import { BrokenLink } from '@/components/setup/setup-beside';
import { SetupForm } from '@/components/setup/setup-form';
import { Button, IconButton, Notice } from '@/components/ui';
import { useLanguage, useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { linkToRun, runIdInPath } from '@/lib/client/run-link';
import { formOutline } from '@/lib/client/setup';
import { RecentRuns } from './recent-runs';
import { useSetup } from './use-setup';
import { Welcome } from './welcome';

/** On a narrower screen the set-up folds away when a run opens, and leaves the room to the tree. */
const ROOMY = '(min-width: 100rem)';

/**
 * The first screen and a run's page. They are one component that reads the address itself, so
 * starting or forking a run loads nothing and keeps the form as it was.
 */
export function Workbench(): ReactElement {
  const t = useT();
  const runId = runIdInPath(usePathname());
  const language = useLanguage((state) => state.language);
  const viewOnly = useViewOnly();
  const { setup, setSetup, draft, brokenLink } = useSetup(
    useSearchParams(),
    runId ? undefined : '/',
  );
  const outline = useMemo(() => formOutline(setup, language), [setup, language]);
  const [unfolded, setUnfolded] = useState(() => matchMedia(ROOMY).matches);

  const openRun = (id: string): void => {
    history.pushState(null, '', linkToRun(id));
    if (!matchMedia(ROOMY).matches) setUnfolded(false);
    document.querySelector('main')?.focus();
  };
  const fold = unfolded ? (
    <IconButton
      icon={PanelLeftClose}
      aria-expanded
      label={t('Fold the set-up away', '收起运行设置')}
      onClick={() => setUnfolded(false)}
    />
  ) : (
    <Button icon={Plus} aria-expanded={false} onClick={() => setUnfolded(true)}>
      <span className="@max-4xl:sr-only">{t('New run', '新建运行')}</span>
    </Button>
  );
  return (
    <div
      className={clsx(
        'relative flex min-h-0 grow',
        !runId && 'max-md:flex-col max-md:overflow-y-auto',
      )}
    >
      {(!runId || unfolded) && (
        <aside
          aria-label={t('Set-up', '运行设置')}
          // No sooner: React draws nothing while that page's styles load, so keys typed then are lost.
          onSubmit={RunPageOnDemand.preload}
          className={clsx(
            'shrink-0 border-line bg-surface presenting:hidden',
            runId
              ? 'relative w-76 overflow-y-auto border-r max-lg:absolute max-lg:top-13 max-lg:bottom-0 max-lg:z-30 max-lg:border-t max-lg:shadow-2xl max-sm:top-11.5 max-sm:w-full'
              : 'relative max-md:border-b md:w-76 md:overflow-y-auto md:border-r',
          )}
        >
          {brokenLink && <BrokenLink why={brokenLink} />}
          {viewOnly ? (
            <Notice className="m-3">
              {t(
                'You are watching. Open a run to follow it.',
                '你是观看者。打开一次运行即可跟随。',
              )}
            </Notice>
          ) : (
            <SetupForm
              {...{ setup, outline, draft }}
              onChange={setSetup}
              onStarted={({ id }) => openRun(id)}
            />
          )}
          <RecentRuns current={runId} onOpen={openRun} />
        </aside>
      )}
      {runId ? (
        <div className="flex min-w-0 grow flex-col">
          <RunPageOnDemand runId={runId} lead={!viewOnly && fold} />
        </div>
      ) : (
        <Welcome {...{ setup, outline }} onStarted={openRun} />
      )}
    </div>
  );
}
