import { useEffect, useState } from 'react';
import { onKeys } from '@/lib/client/keys';

/** Presenter mode, which enlarges the whole page. `p` turns it on and off, and Escape leaves it. */
export function usePresenting(atFirst = false): { presenting: boolean; togglePresenting(): void } {
  const [presenting, setPresenting] = useState(atFirst);
  useEffect(
    () => onKeys({ p: () => setPresenting((was) => !was), Escape: () => setPresenting(false) }),
    [],
  );
  useEffect(() => {
    document.documentElement.toggleAttribute('data-presenting', presenting);
    return () => document.documentElement.removeAttribute('data-presenting');
  }, [presenting]);
  return { presenting, togglePresenting: () => setPresenting(!presenting) };
}
