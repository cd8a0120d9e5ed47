import { Columns3, ListChecks, MessageSquareText, Target, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { askForFile } from '@/components/runs/uploads';
import { Dialog } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { say, type Phrase } from '@/lib/core';
import { asTraceFile, stopWaiting, waitFor, type PendingOpening } from './openings';
import { useOpen } from './use-open';

interface Choice {
  icon: LucideIcon;
  title: Phrase;
  next: Phrase;
  choose(): void;
}

const CHOSEN = say('One problem.', '一道题。');

/** Shows the start of something that could not be told, and lets a person say what it is. */
export function ChoiceDialog({ waiting }: { waiting: PendingOpening }): ReactElement {
  const t = useT();
  const { mutate: open } = useOpen();
  const { file, recognised, onOpened } = waiting;
  const { found, excerpt, text, task, spec } = recognised;
  const asked = spec ?? (text === undefined ? undefined : { task, input: text });
  const choices: (Choice | false | undefined)[] = [
    excerpt !== '' && {
      icon: MessageSquareText,
      title: say('A trace', '思考记录'),
      next: say('Draw its sentences as a tree.', '把它的句子画成一棵树。'),
      choose() {
        const trace = text === undefined ? file : asTraceFile({ trace: text }, file.name);
        open([
          { file: trace, recognised: { ...recognised, kind: 'trace' }, quiet: true, onOpened },
        ]);
      },
    },
    asked && {
      icon: Target,
      title: say('One problem', '一道题'),
      next: say('Put it in the set-up of a run.', '把它填入运行设置。'),
      choose() {
        const problem = { ...recognised, kind: 'problem' as const, found: CHOSEN, spec: asked };
        open([{ file, recognised: problem, onOpened }]);
      },
    },
    {
      icon: ListChecks,
      title: say('A list of problems', '题目列表'),
      next: say('Check its rows, then run them as a batch.', '先检查各行，再作为批次运行。'),
      choose: () => waitFor('list', waiting, recognised),
    },
    {
      icon: Columns3,
      title: say('Rows of a model’s work', '模型输出的数据行'),
      next: say(
        'Say which field holds the problem, the samples or the messages.',
        '指明哪个字段是题目、样本或消息。',
      ),
      choose: () => askForFile(file),
    },
  ];
  return (
    <Dialog
      wide
      title={t(`What is in “${file.name}”?`, `“${file.name}”里是什么？`)}
      description={t(found)}
      onClose={() => stopWaiting(waiting)}
    >
      {excerpt && (
        <pre
          tabIndex={0}
          role="region"
          aria-label={t('Its first lines', '开头几行')}
          className="mb-4 max-h-52 overflow-y-auto rounded-xl bg-sunken p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap"
        >
          {excerpt}
        </pre>
      )}
      <div className="grid gap-2 sm:grid-cols-2">
        {choices
          .filter((it) => typeof it === 'object')
          .map(({ icon: Icon, title, next, choose }) => (
            <button
              key={title.en}
              type="button"
              className="flex cursor-pointer gap-3 rounded-xl border border-line p-3 text-left text-sm hover:border-accent hover:bg-accent-soft"
              onClick={() => {
                stopWaiting(waiting);
                choose();
              }}
            >
              <Icon aria-hidden className="mt-0.5 size-4 shrink-0 text-accent" />
              <span>
                <span className="block font-semibold">{t(title)}</span>
                <span className="text-muted">{t(next)}</span>
              </span>
            </button>
          ))}
      </div>
    </Dialog>
  );
}
