// Stands in for next/link and next/navigation in an exported page, whose address is its fragment.
import { useMemo, useSyncExternalStore, type ComponentProps, type ReactElement } from 'react';

const listeners = new Set<() => void>();
const notify = (): void => listeners.forEach((listener) => listener());

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function addressNow(): { path: string; query: string } {
  const [path, query = ''] = location.hash.slice(1).split('?');
  return { path, query };
}

/**
 * The app's components keep their view with `history`, in the query of `location.pathname`. As Next
 * does, this listens in on them, and it moves that query into the fragment.
 */
export function startRouter(home: string): void {
  for (const method of ['pushState', 'replaceState'] as const) {
    const native = history[method].bind(history);
    history[method] = (state, unused, url) => {
      const [, query] = String(url).split('?');
      const address = `#${addressNow().path}${query ? `?${query}` : ''}`;
      native(state, unused, String(url).startsWith('#') ? url : address);
      notify();
    };
  }
  window.addEventListener('hashchange', notify);
  if (!location.hash.startsWith('#/')) history.replaceState(null, '', `#${home}`);
}

export function usePathname(): string {
  return useSyncExternalStore(subscribe, () => addressNow().path);
}

export function useSearchParams(): URLSearchParams {
  const query = useSyncExternalStore(subscribe, () => addressNow().query);
  return useMemo(() => new URLSearchParams(query), [query]);
}

export function useParams(): { id: string } {
  return { id: usePathname().split('/')[2] };
}

export function useRouter(): Record<'push' | 'replace', (href: string) => void> {
  return {
    push: (href) => history.pushState(null, '', `#${href}`),
    replace: (href) => history.replaceState(null, '', `#${href}`),
  };
}

export default function Link(props: ComponentProps<'a'> & { prefetch?: boolean }): ReactElement {
  const { href, prefetch, ...rest } = props;
  return <a href={`#${href}`} {...rest} />;
}
