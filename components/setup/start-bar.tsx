import { Link2, Play } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import { Button, copyLink, DraftNote, IconButton, Notice } from '@/components/ui';
import { useT } from '@/lib/client/language';

interface StartBarProps {
  /** An error that no field has shown. */
  error?: string;
  busy?: boolean;
  link: string;
  linkLabel: string;
  draft: ComponentProps<typeof DraftNote>['draft'];
}

/** The foot of a set-up form. It stays in sight while the form scrolls. */
export function StartBar({ error, busy, link, linkLabel, draft }: StartBarProps): ReactElement {
  const t = useT();
  return (
    <div className="sticky bottom-0 flex flex-wrap gap-2 bg-surface px-4 pt-2.5 pb-4">
      {error && (
        <Notice tone="bad" className="w-full">
          {error}
        </Notice>
      )}
      <Button type="submit" variant="primary" icon={Play} busy={busy} className="grow">
        {t('Start', '开始')}
      </Button>
      <IconButton
        icon={Link2}
        variant="secondary"
        label={linkLabel}
        onClick={() => void copyLink(link)}
      />
      <DraftNote draft={draft} className="-mt-1 -mb-2 w-full" />
    </div>
  );
}
