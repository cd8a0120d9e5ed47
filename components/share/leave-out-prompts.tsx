import type { ReactElement } from 'react';
import { CheckField } from '@/components/ui';
import { useT } from '@/lib/client/language';

export function LeaveOutPrompts(props: {
  checked: boolean;
  onChange(checked: boolean): void;
}): ReactElement {
  const t = useT();
  return (
    <CheckField
      {...props}
      label={t('Leave out prompts and raw replies', '去掉提示词和原始回复')}
      help={t(
        'System messages, judges’ reasons and an imported file’s other fields go too. Problems, thoughts (thinking and an agent’s conversation included), scores, labels and notes stay.',
        '系统消息、评判器的理由和导入文件的其他字段也会去掉。题目、想法（包括思考过程和智能体的对话）、分数、标注和笔记会保留。',
      )}
    />
  );
}
