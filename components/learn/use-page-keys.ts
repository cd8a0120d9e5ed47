import { useEffect, useRef } from 'react';
import { onKeys } from '@/lib/client/keys';

/** A presenter's remote turns pages. These are bound once, so they come before the run's own keys. */
export function usePageKeys(forward: () => void, back: () => void): void {
  const latest = useRef({ forward, back });
  useEffect(() => {
    latest.current = { forward, back };
  });
  useEffect(() => {
    const onward = (): void => latest.current.forward();
    return onKeys({ n: onward, PageDown: onward, PageUp: () => latest.current.back() });
  }, []);
}
