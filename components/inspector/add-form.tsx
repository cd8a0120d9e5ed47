import type { ReactElement } from 'react';
import { JudgeField } from '@/components/diagnosis/improve/judge-field';
import { Button, DraftNote, Form, TextArea } from '@/components/ui';
import { improvesJudge } from '@/lib/client/abilities';
import type { SavedDraft } from '@/lib/client/draft';
import { useT } from '@/lib/client/language';
import { useRun, useSession } from '@/lib/client/run-context';

interface AddFormProps {
  node: number;
  draft: SavedDraft<string>;
  /** The person opened it. One that opens by itself must not take the keys from the tree. */
  asked: boolean;
  onOpen(open: boolean): void;
}

export function AddForm({ node, draft, asked, onOpen }: AddFormProps): ReactElement {
  const t = useT();
  const session = useSession();
  const text = draft.value ?? '';
  const improving = useRun(improvesJudge);
  const submit = async (): Promise<void> => {
    if (!(await session.edit({ type: 'add', node, text }))) return;
    draft.discard();
    onOpen(false);
  };
  const field = { autoFocus: asked, value: text, onChange: draft.set, onFocus: () => onOpen(true) };
  return (
    <Form className="flex flex-col gap-1.5" onSubmit={submit}>
      {improving ? (
        <JudgeField node={node} {...field} />
      ) : (
        <TextArea
          rows={2}
          label={t('What comes next?', '接下来是什么？')}
          help={t(
            'Write it as the model would. The task’s rules check it.',
            '像模型那样写出来，任务规则会检查它。',
          )}
          {...field}
        />
      )}
      <DraftNote draft={draft} />
      <Button
        type="submit"
        size="sm"
        variant="primary"
        className="self-end"
        disabled={!text.trim()}
      >
        {t('Add it', '添加')}
      </Button>
    </Form>
  );
}
