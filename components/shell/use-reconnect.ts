import type { QueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { request } from '@/lib/client/http';
import { useServerAnswers } from '@/lib/client/server-state';

const ASK_MS = 1000;

/** While the server is away, asks for it. Once it is back, reads again what could not be read. */
export function useReconnect(client: QueryClient): void {
  const answers = useServerAnswers();
  useEffect(() => {
    if (answers) {
      void client.invalidateQueries({ predicate: ({ state }) => state.status === 'error' });
      return;
    }
    const timer = setInterval(() => request('/health').catch(() => undefined), ASK_MS);
    return () => clearInterval(timer);
  }, [answers, client]);
}
