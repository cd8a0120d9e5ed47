// The page of a batch's `html` export: the batch's own page, and the runs behind it.
import { ArrowLeft } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { BatchPage } from '@/components/batch/batch-page';
import { Logo } from '@/components/shell/logo';
import { LanguageSwitch, ThemeSwitch } from '@/components/shell/switches';
import { buttonClass } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { loadPreferences } from '@/lib/client/preferences';
import { runIdInPath } from '@/lib/client/run-link';
import { BATCH_REPORTS } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import type { Head } from '@/lib/formats/batch-file';
import type { SharedBatch } from '@/lib/share/export-batch';
import { openRecords } from '@/lib/share/receive';
import { mount } from './mount';
import { OfflineFrame, serveOffline } from './offline-frame';
import Link, { startRouter, usePathname, useSearchParams } from './router';
import { SharedRunView } from './shared-run';

function addressQuery(): URLSearchParams {
  return new URLSearchParams(location.hash.split('?')[1]);
}

function Pages({ workspace, home }: { workspace: Workspace; home: string }): ReactElement {
  const t = useT();
  const path = usePathname();
  const address = `${path}?${useSearchParams()}`;
  const run = runIdInPath(path);
  const [report, setReport] = useState(home);
  if (!run && report !== address) setReport(address);
  if (run) {
    const back = (
      <Link href={report} className={buttonClass()}>
        <ArrowLeft aria-hidden className="size-4" />
        <span className="max-sm:sr-only">{t('Back to the report', '返回报告')}</span>
      </Link>
    );
    return <SharedRunView key={run} {...{ workspace, addressQuery }} id={run} lead={back} />;
  }
  return (
    <>
      <div className="flex min-h-13 shrink-0 items-center gap-2 border-b border-line bg-surface pr-2 pl-3">
        <Logo />
        <p className="grow text-sm text-muted">
          {t('A read-only copy from thoughtscope', '来自 thoughtscope 的只读副本')}
        </p>
        <LanguageSwitch />
        <ThemeSwitch />
      </div>
      <BatchPage />
    </>
  );
}

mount(async ({ records, view, language }: SharedBatch) => {
  loadPreferences({ language });
  const workspace = new Workspace();
  const batch = openRecords(workspace, records);
  const { reportNotes = {} } = records[0] as Head;
  const holds = (type: string): boolean => records.some((it) => 'type' in it && it.type === type);
  const filled = { fix: holds('experiment'), replay: holds('sweep'), improve: false };
  const empty = Object.entries(filled).filter(([tab, is]) => !is && !(tab in reportNotes));
  await serveOffline(
    workspace,
    empty.map(([tab]) => tab),
  );
  const noted = BATCH_REPORTS.find((tab) => tab in reportNotes);
  const home = `/batches/${batch}?${view ?? (noted ? `tab=${noted}` : '')}`;
  startRouter(home);
  return (
    <OfflineFrame>
      <Pages {...{ workspace, home }} />
    </OfflineFrame>
  );
});
