import type { ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { say, type Phrase } from '@/lib/core';

const MEANINGS: Record<string, Phrase> = {
  problem: say('the problem', '题目'),
  state: say('the work so far', '已完成的内容'),
  stage: say('what to do now', '当前阶段'),
  instruction: say('its instruction', '阶段要求'),
  step: say('the latest thought', '最新的想法'),
  lastStage: say('its stage', '它所属的阶段'),
  format: say('how to give the score', '评分的格式'),
  inputs: say('the drafts to join', '待合并的草稿'),
};

export function VariableChips(props: {
  names: string[];
  onInsert(text: string): void;
}): ReactElement {
  const t = useT();
  return (
    <div
      role="group"
      aria-label={t('Insert a variable', '插入变量')}
      className="flex flex-wrap gap-1.5"
    >
      {props.names.map((name) => (
        <button
          key={name}
          type="button"
          className="flex h-7 cursor-pointer items-center gap-1.5 rounded-full border border-line px-2.5 text-xs text-muted hover:border-accent"
          onClick={() => props.onInsert(`{{${name}}}`)}
        >
          <code className="font-mono text-accent">{`{{${name}}}`}</code>
          {t(MEANINGS[name])}
        </button>
      ))}
    </div>
  );
}
