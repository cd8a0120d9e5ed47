'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import Link from 'next/link';
import { usePathname, useRouter } from 'next/navigation';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { DropTarget } from '@/components/open/drop-target';
import { Toaster } from '@/components/ui';
import { queryClient } from '@/lib/client/queries';
import { Frame } from './frame';
import { NAV } from './nav';
import { useReconnect } from './use-reconnect';

function LazyLink(props: ComponentProps<'a'> & { href: string }): ReactElement {
  return <Link prefetch={false} {...props} />;
}

/** The frame of every page. */
export function Shell({ children }: { children: ReactNode }): ReactElement {
  const path = usePathname();
  const router = useRouter();
  useReconnect(queryClient);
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
