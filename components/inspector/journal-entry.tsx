import { QueryClient, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { Disclosure, Loading, Notice } from '@/components/ui';
import { formatDuration } from '@/lib/client/figures';
import { useT } from '@/lib/client/language';
import { useSession } from '@/lib/client/run-context';
import { modelName } from '@/lib/client/run-names';
import { describeSpending } from '@/lib/client/spending';
import {
  askingAgain,
  phraseOf,
  TOOL_ROLE,
  type CallRecord,
  type Message,
  type Origin,
  type Sample,
  type ToolCall,
} from '@/lib/core';
import { Transcript } from './transcript';

// An entry never changes. The cache is the inspector's own, so an embedded view needs no provider.
const journal = new QueryClient({
  defaultOptions: { queries: { staleTime: Infinity, retry: false, networkMode: 'always' } },
});

function Fetched(props: { call: string; children(record: CallRecord): ReactNode }): ReactNode {
  const t = useT();
  const session = useSession();
  const { call, children } = props;
  const { data, error } = useQuery(
    { queryKey: [session.runId, call], queryFn: () => session.call(call) },
    journal,
  );
  if (error && 'code' in error && error.code === 'not_found') {
    return <p className="text-xs text-muted">{t(phraseOf(error))}</p>;
  }
  if (error) return <Notice tone="warn">{t(phraseOf(error))}</Notice>;
  return data ? children(data) : <Loading />;
}

/** One sample, with the part that was read marked. */
export function RawReply({ origin }: { origin: Origin }): ReactElement {
  return (
    <Fetched call={origin.call}>
      {({ samples }) =>
        samples[origin.sample] && <Reply sample={samples[origin.sample]} span={origin.span} />
      }
    </Fetched>
  );
}

/** A call's prompt, folded, with what the call cost. */
export function PromptSent({ call }: { call: string }): ReactElement {
  const t = useT();
  return (
    <Disclosure title={t('The prompt', '提示词')}>
      <Fetched call={call}>{(record) => <Request record={record} />}</Fetched>
    </Disclosure>
  );
}

/** Every sample of a call, and its prompt. */
export function WholeCall({ call }: { call: string }): ReactElement {
  return (
    <div className="flex flex-col gap-1.5">
      <Fetched call={call}>
        {({ samples }) => samples.map((sample, index) => <Reply key={index} sample={sample} />)}
      </Fetched>
      <PromptSent call={call} />
    </div>
  );
}

function withToolCalls(text: string, toolCalls: ToolCall[] = []): string {
  const calls = toolCalls.map((call) => `${call.name}(${call.arguments})`);
  return [text, ...calls].filter(Boolean).join('\n');
}

function Reply({ sample, span }: { sample: Sample; span?: Origin['span'] }): ReactElement {
  const t = useT();
  const { reasoning, flag } = sample;
  const text = withToolCalls(sample.text, sample.toolCalls);
  return (
    <div className="flex flex-col gap-1.5">
      {reasoning && (
        <Disclosure title={t('Thinking', '思考过程')}>
          <Transcript label={t('Thinking', '思考过程')} text={reasoning} />
        </Disclosure>
      )}
      <Transcript
        label={t('Raw reply', '原始回复')}
        text={text || t('(an empty reply)', '（空回复）')}
        span={span}
      />
      {flag && <p className="text-xs text-warn">{t(flag)}</p>}
    </div>
  );
}

function showMessages(messages: Message[]): string {
  const shown = messages.map(({ role, content, toolCalls }) => {
    const text = withToolCalls(content, toolCalls);
    return messages.length > 1 ? `── ${role} ──\n${text}` : text;
  });
  return shown.join('\n\n');
}

function Request({ record }: { record: CallRecord }): ReactElement {
  const t = useT();
  const { temperature, tools } = record.prompt;
  const { sent = askingAgain(record.prompt) } = record;
  const toolNames = tools?.map(({ name }) => name).join(', ');
  const remarks = [
    t(modelName(record.model)),
    temperature !== undefined && t(`temperature ${temperature}`, `温度 ${temperature}`),
    toolNames && t(`tools: ${toolNames}`, `工具：${toolNames}`),
    record.role !== TOOL_ROLE && t(describeSpending({ ...record, calls: null })),
    formatDuration(record.ms),
  ];
  return (
    <div className="flex flex-col gap-1.5">
      <Transcript
        label={t('The prompt', '提示词')}
        text={typeof sent === 'string' ? sent : showMessages(sent)}
      />
      <p className="text-xs text-muted">{remarks.filter(Boolean).join(' · ')}</p>
    </div>
  );
}
