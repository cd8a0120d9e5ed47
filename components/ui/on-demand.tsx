import { useEffect, useState, type ComponentType, type ReactElement, type ReactNode } from 'react';
import { useT } from '@/lib/client/language';
import { Notice } from './states';

const RETRY_MS = 1000;

export interface OnDemand<Props> {
  (props: Props): ReactNode;
  /** Fetches the code ahead of need. A failure is left for the component to meet and report. */
  preload(): Promise<void>;
}

/**
 * A component whose code is fetched when it is first drawn. React's `lazy` would hold it back for
 * 300 ms, and would fail for good if the server were away at that moment.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  meanwhile: ReactNode = null,
): OnDemand<Props> {
  let Loaded: ComponentType<Props> | undefined;
  const preload = async (): Promise<void> => {
    Loaded ??= await load().catch((error: unknown) => void console.error(error));
  };
  function Demanded(props: Props): ReactNode {
    const [tries, setTries] = useState(0);
    const missing = !Loaded;
    useEffect(() => {
      if (!missing) return;
      const attempt = (): void => void preload().then(() => setTries(tries + 1));
      if (tries === 0) return attempt();
      const timer = setTimeout(attempt, RETRY_MS);
      return () => clearTimeout(timer);
    }, [missing, tries]);
    if (Loaded) return <Loaded {...props} />;
    return (
      <>
        {meanwhile}
        {tries > 0 && <NotLoaded />}
      </>
    );
  }
  return Object.assign(Demanded, { preload });
}

function NotLoaded(): ReactElement {
  const t = useT();
  return (
    <Notice tone="warn" className="fixed inset-x-3 top-1.5 z-60 mx-auto max-w-xl shadow-lg">
      {t(
        'Part of this page has not loaded. It will appear once the server answers. If thoughtscope was updated, reload the page.',
        '页面有一部分尚未加载，服务器恢复响应后会自动显示。如果 thoughtscope 已更新，请重新加载页面。',
      )}
    </Notice>
  );
}
