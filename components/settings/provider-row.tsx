import { useMutation } from '@tanstack/react-query';
import { Check, CircleAlert, CircleDashed, Plug } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge, Button, Notice } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { phraseOf, type ConnectionTest, type ProviderView } from '@/lib/core';
import { ModelTest } from './model-test';

interface Listing {
  models: string[];
  keyAccepted: boolean;
}

/** Nothing is sent to a provider until the person asks. */
export function ProviderRow({ provider }: { provider: ProviderView }): ReactElement {
  const t = useT();
  const { id, title, ready, advice, address } = provider;
  const test = useMutation({
    mutationFn: (model: string) => api.post<ConnectionTest>(`/api/providers/${id}/test`, { model }),
  });
  const listing = useMutation({
    mutationFn: () => api.get<Listing>(`/api/providers/${id}/models?checkKey=true`),
    onMutate: () => test.reset(),
  });
  const listed = listing.data?.models ?? [];
  // A reply settles it. A list of models does so only where it is refused without the key.
  const reached = listing.data && (listing.data.keyAccepted ? 'success' : 'reachable');
  const asked = test.isSuccess || test.isError ? test.status : (reached ?? listing.status);
  return (
    <li aria-label={title} className="flex flex-col gap-3 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 grow basis-56">
          <div className="flex flex-wrap items-center gap-2">
            <span className="font-medium">{title}</span>
            <code className="font-mono text-xs text-muted">{id}/…</code>
            <Standing provider={provider} asked={asked} />
          </div>
          <p className="mt-0.5 text-sm wrap-anywhere text-muted">{advice ? t(advice) : address}</p>
        </div>
        {ready && (
          <Button size="sm" icon={Plug} busy={listing.isPending} onClick={() => listing.mutate()}>
            {t('Test connection', '测试连接')}
          </Button>
        )}
      </div>
      {listing.error && <Notice tone="bad">{t(phraseOf(listing.error))}</Notice>}
      {asked === 'reachable' && (
        <p className="text-sm text-muted">
          {t(
            'The server lists its models without checking a key. Send a request to find out whether it answers.',
            '该服务器列出模型时不检查密钥。请发送一条请求，确认它能否正常回复。',
          )}
        </p>
      )}
      {(listing.isSuccess || listing.isError) && (
        <ModelTest
          provider={id}
          test={test}
          models={[...new Set([...provider.models, ...listed])]}
        />
      )}
    </li>
  );
}

function Standing({ provider, asked }: { provider: ProviderView; asked: string }): ReactElement {
  const t = useT();
  if (!provider.ready) return <Badge>{t('Not set up', '未设置')}</Badge>;
  if (asked === 'error') {
    return (
      <Badge tone="bad" icon={CircleAlert}>
        {t('Failed', '连接失败')}
      </Badge>
    );
  }
  if (asked === 'success')
    return (
      <Badge tone="good" icon={Check}>
        {t('Connected', '已连接')}
      </Badge>
    );
  if (asked === 'reachable') return <Badge icon={CircleDashed}>{t('Reachable', '可访问')}</Badge>;
  // A local server needs no key, so nothing shows whether one is running.
  if (provider.local) return <Badge icon={CircleDashed}>{t('Not tested', '未测试')}</Badge>;
  return (
    <Badge tone="accent" icon={Check}>
      {t('Ready', '就绪')}
    </Badge>
  );
}
