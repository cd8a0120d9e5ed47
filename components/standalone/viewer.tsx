// The page of a run's `html` export.
import { EyeOff, Route } from 'lucide-react';
import type { ReactElement } from 'react';
import { Logo } from '@/components/shell/logo';
import { Badge } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { loadPreferences } from '@/lib/client/preferences';
import { Workspace } from '@/lib/engine';
import type { SharedRun } from '@/lib/formats/export';
import { mount } from './mount';
import { OfflineFrame, serveOffline } from './offline-frame';
import { SharedRunView } from './shared-run';

/** What follows the # wins, since it can change without loading the page again. */
function addressQuery(): URLSearchParams {
  return new URLSearchParams(`${location.hash.slice(1)}&${location.search.slice(1)}`);
}

function LeftOut({ onlyWinning, withoutPrompts }: SharedRun): ReactElement {
  const t = useT();
  return (
    <>
      {onlyWinning && <Badge icon={Route}>{t('Winning path only', '仅获胜路径')}</Badge>}
      {withoutPrompts && <Badge icon={EyeOff}>{t('Prompts left out', '已去掉提示词')}</Badge>}
    </>
  );
}

mount(async (shared: SharedRun) => {
  const { log, language } = shared;
  const query = addressQuery();
  loadPreferences({
    language: query.get('language') ?? language,
    theme: query.get('theme') ?? undefined,
  });
  const workspace = new Workspace();
  const [first] = log.events;
  const imported = first.type === 'config' && first.source !== undefined;
  const { id } = workspace.add(log, { mode: imported ? 'imported' : 'driven' });
  await serveOffline(workspace);
  return (
    <OfflineFrame>
      <SharedRunView
        {...{ workspace, id, addressQuery }}
        lead={<Logo />}
        badges={<LeftOut {...shared} />}
      />
    </OfflineFrame>
  );
});
