import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { Transcript } from '@/components/inspector/transcript';
import { Badge, Button, Dialog, Disclosure, Empty, FailureMessage, Loading } from '@/components/ui';
import { formatDuration } from '@/lib/client/figures';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { outlineOf } from '@/lib/client/span-outline';
import type { Run, Span } from '@/lib/core';
import { ListTree } from 'lucide-react';

const PAGE = 500;
const DEEPEST = 12;

/** Every span of a trace as it was sent, with those that the tree does not draw. */
export function SpansDialog({ run, onClose }: { run: Run; onClose(): void }): ReactElement {
  const t = useT();
  const [offset, setOffset] = useState(0);
  const { data, error } = useQuery({
    queryKey: ['spans', run.id, offset, run.status],
    queryFn: () =>
      api.get<{ spans: Span[]; more: boolean }>(
        `/api/runs/${run.id}/spans?offset=${offset}&limit=${PAGE}`,
      ),
    refetchInterval: run.status === 'running' && 2000,
  });
  const description = t(
    'As they were sent, with those that the tree does not draw.',
    '按发送时的原样列出，包括树上没有画出的跨度。',
  );
  return (
    <Dialog wide title={t('Spans', '跨度')} {...{ description, onClose }}>
      {!data && (error ? <FailureMessage error={error} /> : <Loading />)}
      {data?.spans.length === 0 && (
        <Empty icon={ListTree} title={t('This copy has no spans', '这份副本中没有跨度')}>
          {t('An export holds the tree alone.', '导出的文件只包含树。')}
        </Empty>
      )}
      <ul className="max-h-[65dvh] overflow-y-auto pr-1">
        {outlineOf(data?.spans ?? []).map(({ span, depth }) => (
          <li key={span.spanId} style={{ paddingLeft: `${Math.min(depth, DEEPEST) * 0.75}rem` }}>
            <SpanRow span={span} />
          </li>
        ))}
      </ul>
      {(offset > 0 || data?.more) && (
        <div className="mt-3 flex justify-end gap-2">
          <Button disabled={offset === 0} onClick={() => setOffset(offset - PAGE)}>
            {t('Earlier spans', '较早的跨度')}
          </Button>
          <Button disabled={!data?.more} onClick={() => setOffset(offset + PAGE)}>
            {t('Later spans', '较晚的跨度')}
          </Button>
        </div>
      )}
    </Dialog>
  );
}

function SpanRow({ span }: { span: Span }): ReactElement {
  const t = useT();
  const { name, spanId, start, end, error } = span;
  const title = (
    <span className="flex items-center gap-2">
      <span className="truncate">{name || spanId}</span>
      {error !== undefined && <Badge tone="bad">{t('Error', '错误')}</Badge>}
    </span>
  );
  return (
    <Disclosure title={title} aside={start > 0 && end >= start && formatDuration(end - start)}>
      <Transcript label={name || spanId} text={JSON.stringify(span, null, 2)} />
    </Disclosure>
  );
}
