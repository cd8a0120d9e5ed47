// The page of the static course: lessons, Compare and free play, with no server behind them.
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useEffect, useState, type ReactElement } from 'react';
import { Compare } from '@/components/compare/compare';
import { Course } from '@/components/learn';
import { Serverless } from '@/components/setup/serverless';
import { Frame } from '@/components/shell/frame';
import { buttonClass, Empty, Toaster } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { loadPreferences } from '@/lib/client/preferences';
import { PRACTICE_MODEL, say, type LessonFile, type ModelsView } from '@/lib/core';
import { FreePlay } from './free-play';
import { mount } from './mount';

const NAV = [
  { href: '#/learn', label: say('Learn', '学习') },
  { href: '#/compare', label: say('Compare', '对比') },
  { href: '#/play', label: say('Free play', '自由探索') },
];

const NO_SERVER: ModelsView = {
  ...{ defaultModel: PRACTICE_MODEL, providers: [], prices: {} },
  ...{ toolboxes: [], httpEvaluators: [], configFile: null, viewOnly: false },
};

/** The forms ask what the server offers. They find this answer waiting, and it never goes stale. */
const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, gcTime: Infinity },
    mutations: { networkMode: 'always' },
  },
});
queryClient.setQueryData(['models'], NO_SERVER);

/** The address lives in the fragment, so any host serves it at any path with no rewriting. */
function readAddress(): URL {
  const inner = location.hash.startsWith('#/') ? location.hash.slice(2) : '';
  return new URL(`course:/${inner.replace(/^\/+/, '') || 'learn'}`);
}

function Site({ files }: { files: LessonFile[] }): ReactElement {
  const [{ address, visit }, setPlace] = useState(() => ({ address: readAddress(), visit: 0 }));
  useEffect(() => {
    const follow = (): void =>
      setPlace((was) => ({ address: readAddress(), visit: was.visit + 1 }));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return (
    <Frame
      home="#/learn"
      nav={NAV}
      path={`#${address.pathname}`}
      go={(href) => location.assign(href)}
    >
      <Routed key={visit} {...{ address, files }} />
    </Frame>
  );
}

function Routed({ address, files }: { address: URL; files: LessonFile[] }): ReactElement {
  const t = useT();
  const [, page, lessonId] = address.pathname.split('/');
  const query = address.searchParams;
  if (page === 'compare') return <Compare path="#/compare" query={query} />;
  if (page === 'play') return <FreePlay path="#/play" query={query} />;
  if (page === 'learn') {
    const hrefOf = (id: string | null): string => (id ? `#/learn/${id}` : '#/learn');
    return <Course lessonId={lessonId || null} {...{ hrefOf, files }} />;
  }
  const wayBack = (
    <a href="#/learn" className={buttonClass()}>
      {t('See the lessons', '查看课程')}
    </a>
  );
  return (
    <Empty title={t('There is no such page', '没有这个页面')} actions={wayBack}>
      {t('The link may have been cut short.', '链接可能被截断了。')}
    </Empty>
  );
}

mount(({ files }: { files: LessonFile[] }) => {
  loadPreferences();
  return (
    <QueryClientProvider client={queryClient}>
      <Serverless value>
        <Site files={files} />
      </Serverless>
      <Toaster />
    </QueryClientProvider>
  );
});
