import { Flag, Hand, Pencil, Scissors } from 'lucide-react';
import { useContext, useState, type ReactElement, type ReactNode } from 'react';
import { Button, DraftNote, Form, TextArea } from '@/components/ui';
import { canEdit } from '@/lib/client/abilities';
import { useTextDraft } from '@/lib/client/draft';
import { useT } from '@/lib/client/language';
import { useRun, useSession } from '@/lib/client/run-context';
import { INTERVENTIONS, PRACTICE_MODEL, say, type Intervention } from '@/lib/core';

import { Served } from './served';

const ACTIONS = {
  rewrite: {
    icon: Pencil,
    name: say('Rewrite', '改写'),
    does: say(
      'The model goes on from your words in place of this sentence.',
      '用你的话替换这个句子，模型从那里接着想。',
    ),
  },
  cut: {
    icon: Scissors,
    name: say('Cut out', '剪掉'),
    does: say(
      'This sentence and all after it are left out, and the model goes on.',
      '去掉这个句子及其后的内容，模型接着想。',
    ),
  },
  wait: {
    icon: Hand,
    name: say('Add “Wait”', '加一句“等等”'),
    does: say(
      '“Wait” is added after this sentence, and the model goes on.',
      '在这个句子后加上“等等”，模型接着想。',
    ),
  },
  answer: {
    icon: Flag,
    name: say('Answer now', '现在作答'),
    does: say(
      'The thinking ends after this sentence, and the model must answer.',
      '思考到这个句子为止，模型必须作答。',
    ),
  },
};

/** What a person can make the model do at a sentence. Each makes a new branch. */
export function Interventions({ node, sentence }: { node: number; sentence: string }): ReactNode {
  const t = useT();
  const session = useSession();
  const served = useContext(Served);
  const imported = useRun((state) => state.run?.mode === 'imported');
  const editable = useRun(canEdit);

  const draft = useTextDraft(`rewrite.${session.runId}.${node}`);
  const modelDraft = useTextDraft('intervention.model');
  // Until the person opens or shuts a form, the rewrite is open wherever it holds a draft.
  const [asked, setAsked] = useState<Intervention | null>();
  const [busy, setBusy] = useState(false);

  if (!editable || (imported && !served)) return null;

  const open = asked === undefined && draft.value !== undefined ? 'rewrite' : asked;
  const model = modelDraft.value ?? PRACTICE_MODEL;
  const intervene = async (how: Intervention): Promise<void> => {
    const text = how === 'rewrite' ? (draft.value ?? sentence) : undefined;
    setBusy(true);
    const done = await session.edit(
      { type: 'intervene', how, node, text },
      imported ? { model } : {},
    );
    setBusy(false);
    if (!done) return;
    if (how === 'rewrite') draft.discard();
    session.select(null);
  };
  const submit = (): void => {
    if (open) void intervene(open);
  };
  return (
    <>
      <div
        role="group"
        aria-label={t('Step in here', '在这里介入')}
        className="flex flex-wrap gap-1.5 *:h-8 *:grow"
      >
        {INTERVENTIONS.map((how) => {
          const hasForm = imported || how === 'rewrite';
          return (
            <Button
              key={how}
              size="sm"
              icon={ACTIONS[how].icon}
              data-edit={how}
              title={t(ACTIONS[how].does)}
              aria-expanded={hasForm ? open === how : undefined}
              disabled={busy}
              className="aria-expanded:border-user/40 aria-expanded:bg-user-soft aria-expanded:text-user"
              onClick={() => (hasForm ? setAsked(open === how ? null : how) : void intervene(how))}
            >
              {t(ACTIONS[how].name)}
            </Button>
          );
        })}
      </div>
      {open && (
        <Form className="flex flex-col gap-2" onSubmit={submit}>
          {open === 'rewrite' && (
            <RewriteField
              {...{ draft }}
              original={sentence}
              autoFocus={asked !== undefined}
              onFocus={() => setAsked(open)}
            />
          )}
          {imported && served && (
            <served.ModelField
              needsReal
              label={t('The model that goes on', '由哪个模型接着想')}
              value={model}
              onChange={modelDraft.set}
            />
          )}
          <div className="flex items-end gap-3">
            <p className="grow text-xs text-muted">
              {t(ACTIONS[open].does)}{' '}
              {imported &&
                t(
                  'That goes to a fork, and this run stays as it is.',
                  '这会创建分叉，这次运行保持不变。',
                )}
            </p>
            <Button type="submit" size="sm" variant="primary" busy={busy}>
              {t('Go on from here', '从这里继续')}
            </Button>
          </div>
        </Form>
      )}
    </>
  );
}

interface RewriteFieldProps {
  draft: ReturnType<typeof useTextDraft>;
  original: string;
  autoFocus: boolean;
  onFocus(): void;
}

function RewriteField({ draft, original, ...field }: RewriteFieldProps): ReactElement {
  const t = useT();
  // An emptied field discards its draft, and must not fill with the old sentence again.
  const [emptied, setEmptied] = useState(false);
  const onChange = (text: string): void => {
    setEmptied(text === '');
    draft.set(text);
  };
  return (
    <>
      <TextArea
        required
        label={t('Your sentence', '你的句子')}
        value={draft.value ?? (emptied ? '' : original)}
        {...{ onChange, ...field }}
      />
      <DraftNote draft={draft} />
    </>
  );
}
