'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import Link from 'next/link';
import { usePathname, useRouter } from 'next/navigation';
import { useEffect, useState, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { DropTarget } from '@/components/runs/import-log';
import { Toaster } from '@/components/ui';
import { loadPreferences } from '@/lib/client/preferences';
import { Frame } from './frame';
import { NAV } from './nav';
import { useReconnect } from './use-reconnect';

// The server is usually on this machine, so it is asked even when the browser is offline.
const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

function LazyLink(props: ComponentProps<'a'> & { href: string }): ReactElement {
  return <Link prefetch={false} {...props} />;
}

/**
 * The frame of every page. It draws only in the browser, so no control appears before it works,
 * and no text in the wrong language.
 */
export function Shell({ children }: { children: ReactNode }): ReactElement | null {
  const path = usePathname();
  const router = useRouter();
  const [ready, setReady] = useState(false);
  useEffect(() => {
    loadPreferences();
    setReady(true);
  }, []);
  useReconnect(queryClient);
  if (!ready) return null;
  return (
    <QueryClientProvider client={queryClient}>
      <Frame home="/" nav={NAV} path={path} Link={LazyLink} go={(href) => router.push(href)}>
        {children}
      </Frame>
      <DropTarget />
      <Toaster />
    </QueryClientProvider>
  );
}
