import { CornerUpLeft, Plus, RefreshCw, Scissors, Sprout, X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { Button, Form, NumberField } from '@/components/ui';
import { canEdit, editsFor } from '@/lib/client/abilities';
import { useTextDraft } from '@/lib/client/draft';
import { onKeys } from '@/lib/client/keys';
import { useT } from '@/lib/client/language';
import { useRun, useSession } from '@/lib/client/run-context';
import { editsNeedFork } from '@/lib/client/run-state';
import { AddForm } from './add-form';
import type { Inspected } from './section';

/** The edits that the run can honour for this thought. */
export function Edits({ tree, thought }: Inspected): ReactNode {
  const t = useT();
  const session = useSession();
  const editable = useRun(canEdit);
  const forks = useRun(editsNeedFork);
  const draft = useTextDraft(`thought.${session.runId}.${thought.id}`);
  // Until the person opens or shuts the form, it is open wherever it holds a draft.
  const [chosen, setChosen] = useState<{ node: number; open: boolean }>();
  if (!editable) return null;
  const node = thought.id;
  const edits = editsFor(tree, thought);
  const adding = edits.add && (chosen?.node === node ? chosen.open : draft.value !== undefined);
  return (
    <div
      role="group"
      aria-label={t('Edit this thought', '修改这个想法')}
      className="flex flex-col gap-2"
    >
      {edits.rescore && <ScoreForm node={node} />}
      <div className="flex flex-wrap gap-1.5 *:h-8 *:grow">
        {edits.restore && (
          <Button
            size="sm"
            icon={Sprout}
            data-edit="restore"
            onClick={() => void session.edit({ type: 'restore', node })}
          >
            {t('Restore', '恢复')}
          </Button>
        )}
        {edits.prune && (
          <Button
            size="sm"
            icon={Scissors}
            data-edit="prune"
            onClick={() => void session.edit({ type: 'prune', node })}
          >
            {t('Prune', '剪枝')}
          </Button>
        )}
        {edits.backtrack && (
          <Button
            size="sm"
            icon={CornerUpLeft}
            data-edit="backtrack"
            onClick={() => void session.edit({ type: 'backtrack', node })}
          >
            {t('Backtrack here', '回溯到这里')}
          </Button>
        )}
        {edits.askAgain && (
          <Button
            size="sm"
            icon={RefreshCw}
            onClick={() => void session.edit({ type: 'rescore', node })}
          >
            {t('Ask again', '再问一次')}
          </Button>
        )}
        {thought.userScore !== null && (
          <Button
            size="sm"
            icon={X}
            onClick={() => void session.edit({ type: 'rescore', node, score: null })}
          >
            {t('Clear my score', '清除我的评分')}
          </Button>
        )}
        {edits.add && (
          <Button
            size="sm"
            icon={Plus}
            data-edit="add"
            aria-expanded={adding}
            onClick={() => setChosen({ node, open: !adding })}
          >
            {t('Add a thought', '添加想法')}
          </Button>
        )}
      </div>
      {adding && (
        <AddForm
          key={node}
          {...{ node, draft }}
          asked={chosen?.node === node}
          onOpen={(open) => setChosen({ node, open })}
        />
      )}
      {forks && (
        <p className="text-xs text-muted">
          {t(
            'An edit here goes to a fork, and this run stays as it is.',
            '在这里修改会创建分叉，这次运行保持不变。',
          )}
        </p>
      )}
    </div>
  );
}

/** It stays mounted from thought to thought, so that a person can score one after another. */
function ScoreForm({ node }: { node: number }): ReactElement {
  const t = useT();
  const session = useSession();
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<{ node: number; score?: number; refused?: boolean }>({ node });
  if (draft.node !== node) setDraft({ node });
  useEffect(() => onKeys({ r: () => input.current?.focus() }), []);

  const { score, refused } = draft;
  const submit = (): void => {
    if (score === undefined || score < 0 || score > 1) {
      setDraft({ ...draft, refused: true });
      input.current?.focus();
      return;
    }
    setDraft({ node });
    void session.edit({ type: 'rescore', node, score });
  };
  return (
    <Form noValidate className="flex items-start gap-1.5" onSubmit={submit}>
      <NumberField
        ref={input}
        data-edit="rescore"
        label={t('Your score, from 0 to 1', '你的评分（0 到 1）')}
        error={refused ? t('Type a number from 0 to 1.', '请输入 0 到 1 之间的数。') : null}
        className="grow"
        min={0}
        max={1}
        step={0.05}
        value={score}
        onChange={(typed) => setDraft({ node, score: typed })}
        onKeyDown={({ key }) => key === 'Escape' && document.querySelector('main')?.focus()}
      />
      <Button type="submit" className="mt-5 border-user/40! bg-user-soft! text-user!">
        {t('Re-score', '重新评分')}
      </Button>
    </Form>
  );
}
