import type { ReactElement, ReactNode } from 'react';
import { Notice } from '@/components/ui';
import { useT } from '@/lib/client/language';
import type { Phrase } from '@/lib/core';

interface SetupBesideProps {
  form: ReactNode;
  /** What is wrong with the link that the page was opened by. */
  brokenLink?: Phrase;
  children: ReactNode;
}

/** A form beside what it starts, or above it on a phone. */
export function SetupBeside({ form, brokenLink, children }: SetupBesideProps): ReactElement {
  const t = useT();
  return (
    <div className="relative flex min-h-0 grow max-md:flex-col max-md:overflow-y-auto">
      <aside
        aria-label={t('Set-up', '运行设置')}
        className="relative shrink-0 border-line bg-surface max-md:border-b md:w-76 md:overflow-y-auto md:border-r"
      >
        {brokenLink && <BrokenLink why={brokenLink} />}
        {form}
      </aside>
      {children}
    </div>
  );
}

export function BrokenLink({ why }: { why: Phrase }): ReactElement {
  const t = useT();
  return (
    <Notice tone="bad" title={t('This link is broken.', '这个链接有误。')} className="m-3 mb-0">
      {t(why)} {t('The usual set-up is shown instead.', '下面显示的是默认运行设置。')}
    </Notice>
  );
}
