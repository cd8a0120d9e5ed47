import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { useT } from '@/lib/client/language';
import { ignoreSecondPresses } from '@/lib/client/presses';
import { Header, type Navigation } from './header';

/** The header, and under it a flex column of fixed height for the page. */
export function Frame({
  children,
  ...navigation
}: Navigation & { children: ReactNode }): ReactElement {
  const t = useT();
  const main = useRef<HTMLElement>(null);
  useEffect(ignoreSecondPresses, []);
  return (
    <div className="flex h-dvh flex-col">
      <a
        href="#main"
        className="fixed -top-12 left-2 z-50 rounded-lg bg-accent px-3 py-2 text-sm text-on-accent focus:top-2"
        onClick={(event) => {
          // The static course keeps its address in the fragment.
          event.preventDefault();
          main.current?.focus();
        }}
      >
        {t('Skip to the content', '跳到正文')}
      </a>
      <Header {...navigation} />
      <main
        ref={main}
        id="main"
        tabIndex={-1}
        className="relative flex min-h-0 grow flex-col outline-none"
      >
        {children}
      </main>
    </div>
  );
}
