import { useEffect, type ReactElement } from 'react';
import { Transcript } from '@/components/inspector/transcript';
import { Button, DraftNote, Form, Notice, TextArea } from '@/components/ui';
import { useTextDraft } from '@/lib/client/draft';
import { useT } from '@/lib/client/language';
import { useRun, useSession } from '@/lib/client/run-context';
import { roleName } from '@/lib/client/run-names';
import { counted, type Waiting } from '@/lib/core';

/** Selects each thought in turn, so that the inspector is where the score is given. */
export function WaitingForScore({ nodes }: { nodes: number[] }): ReactElement {
  const t = useT();
  const session = useSession();
  const selected = useRun((state) => state.selected);
  const [next] = nodes;
  useEffect(() => session.select(next), [session, next]);
  const show = (
    <Button size="sm" onClick={() => session.select(next)}>
      {t('Show the next one', '查看下一个')}
    </Button>
  );
  return (
    <Notice
      tone="user"
      title={t('You are the evaluator.', '你是评估器。')}
      actions={selected !== next && show}
    >
      {t(
        `The search is waiting for your score on ${counted(nodes.length, 'thought')}.`,
        `搜索正在等你给 ${nodes.length} 个想法评分。`,
      )}
    </Notice>
  );
}

/** A score is an edit, and an edit leaves the run paused. */
export function AllScored(): ReactElement {
  const t = useT();
  return (
    <Notice tone="user" title={t('No score is missing.', '评分已齐。')}>
      {t('Press Play, and the search goes on with them.', '点击“播放”，搜索就会按这些分数继续。')}
    </Notice>
  );
}

export function WaitingForReply({
  call,
  role,
  prompt,
  sample,
}: Extract<Waiting, { for: 'reply' }>): ReactElement {
  const t = useT();
  const session = useSession();
  const draft = useTextDraft(`reply.${session.runId}.${call}`);
  const text = draft.value ?? '';
  const submit = async (): Promise<void> => {
    if (await session.send({ type: 'reply', text, call })) draft.discard();
  };
  return (
    <Notice tone="user" title={t('You are the model.', '你是模型。')}>
      {t(roleName(role))}
      {sample &&
        t(
          ` · sample ${sample.number} of ${sample.of} for this prompt`,
          ` · 同一提示词的第 ${sample.number} 个样本，共 ${sample.of} 个`,
        )}
      <Form className="mt-2 flex flex-wrap gap-2" onSubmit={submit}>
        <div className="min-w-0 grow-3 basis-64">
          <Transcript label={t('The prompt', '提示词')} text={prompt} size="short" />
        </div>
        <div className="flex grow-2 basis-48 flex-col items-end gap-2">
          <TextArea
            hideLabel
            autoFocus
            rows={4}
            label={t('Your reply', '你的回复')}
            placeholder={t('Your reply', '你的回复')}
            className="w-full"
            value={text}
            onChange={draft.set}
          />
          {draft.unsaved && <DraftNote draft={draft} />}
          <Button type="submit" variant="primary" disabled={text.trim() === ''}>
            {t('Send the reply', '发送回复')}
          </Button>
        </div>
      </Form>
    </Notice>
  );
}
