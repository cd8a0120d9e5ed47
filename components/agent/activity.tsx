import type { ReactNode } from 'react';
import type { Inspected } from '@/components/inspector/section';
import { Transcript } from '@/components/inspector/transcript';
import { FactList, Notice, type LabelledValue } from '@/components/ui';
import { indented, isBareCall } from '@/lib/client/activity';
import { formatCost, formatDuration } from '@/lib/client/figures';
import { useT } from '@/lib/client/language';
import { formatCount } from '@/lib/core';
import { SPEAKER_NAMES } from '@/lib/layout';

/** For the inspector: who took an agent's step, with what, and what it used. */
export function Activity({ thought }: Inspected): ReactNode {
  const t = useT();
  const { speaker, tool, duration, usage, error, text } = thought;
  const count = (tokens?: number): string =>
    tokens === undefined ? t('unknown', '未知') : formatCount(tokens);
  const name = speaker?.name === tool?.name ? undefined : speaker?.name;
  const rows = [
    speaker && [
      t('Speaker', '发言者'),
      t(SPEAKER_NAMES[speaker.role]) + (name ? ` · ${name}` : ''),
    ],
    tool && !isBareCall(thought) && [t('Tool', '工具'), tool.name],
    duration !== undefined && [t('Duration', '用时'), formatDuration(duration)],
    usage?.model && [t('Model', '模型'), usage.model],
    usage &&
      (usage.inputTokens ?? usage.outputTokens) !== undefined && [
        t('Tokens in, out', '输入、输出词元'),
        `${count(usage.inputTokens)} / ${count(usage.outputTokens)}`,
      ],
    usage?.cost !== undefined && [t('Cost', '花费'), formatCost(usage.cost)],
  ].filter((row) => Array.isArray(row)) as LabelledValue[];
  const given = tool?.arguments;
  return (
    <>
      {error !== undefined && (
        <Notice tone="bad">
          <span className="line-clamp-6 wrap-anywhere whitespace-pre-wrap">
            {text.includes(error.replace(/…$/, ''))
              ? t('This step failed.', '这一步出错了。')
              : error}
          </span>
        </Notice>
      )}
      {given !== undefined && (isBareCall(thought) || !text.includes(given)) && (
        <Transcript label={t('Arguments', '参数')} text={indented(given)} />
      )}
      {rows.length > 0 && <FactList rows={rows} />}
    </>
  );
}
