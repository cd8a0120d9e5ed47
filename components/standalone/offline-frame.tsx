import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { Toaster } from '@/components/ui';
import { goOffline } from '@/lib/client/offline';
import type { Workspace } from '@/lib/engine';
import { offlineReplies } from './offline-replies';

// A file never changes, and its replies need no network.
const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always', staleTime: Infinity } },
});

/** Has the workspace answer whatever the app's components would ask of a server. */
export async function serveOffline(workspace: Workspace, emptyTabs: string[] = []): Promise<void> {
  const reply = offlineReplies(workspace);
  goOffline({ reply, emptyTabs });
  // Until this is known, controls that change things would be drawn.
  queries.setQueryData(['models'], await (await reply('/api/models', {})).json());
}

export function OfflineFrame({ children }: { children: ReactNode }): ReactElement {
  return (
    <QueryClientProvider client={queries}>
      <main className="flex h-dvh flex-col">{children}</main>
      <Toaster />
    </QueryClientProvider>
  );
}
