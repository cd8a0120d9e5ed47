import { useQueryClient } from '@tanstack/react-query';
import { ArrowLeft, ArrowRight, Eraser } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { Button, Empty, FailureMessage, IconButton, Loading, toastError } from '@/components/ui';
import { onKeys } from '@/lib/client/keys';
import { useT } from '@/lib/client/language';
import { formatCount } from '@/lib/core';
import { type Label, type ListedCandidate } from '@/lib/diagnosis';
import { InContext } from './in-context';
import { LabelButtons, labelIn, QUESTIONS, type About } from './label-buttons';
import { sendLabel, useListing } from './queries';
import { CARD } from './section';
import { TruthBadge } from './truth-badge';

/** The next stretch is fetched while this many thoughts are still at hand. */
const LOOK_AHEAD = 5;

export function Labeller({ batch }: { batch: string }): ReactElement {
  const t = useT();
  const [about, setAbout] = useState<About>('viable');
  return (
    <div className="flex max-w-3xl flex-col gap-3 pt-4">
      <div role="group" aria-label={t('Question', '问题')} className="flex flex-wrap gap-2">
        {(['viable', 'correct'] as const).map((it) => (
          <Button key={it} size="sm" aria-pressed={it === about} onClick={() => setAbout(it)}>
            {t(QUESTIONS[it].question)}
          </Button>
        ))}
      </div>
      <OneAtATime key={about} batch={batch} about={about} />
      <p className="text-sm text-muted">
        {t(
          'A correct step can lead nowhere, and a wrong one can be put right, so the two questions are kept apart. Only the first says where a run was lost. Scores are hidden here, so that they do not sway you.',
          '正确的步骤可能走不通，错误的步骤也可能被纠正，所以这两个问题分开标注；只有第一个能说明答案丢在哪里。这里不显示分数，以免影响你的判断。',
        )}
      </p>
    </div>
  );
}

function OneAtATime({ batch, about }: { batch: string; about: About }): ReactElement {
  const t = useT();
  const client = useQueryClient();
  const list = useListing<ListedCandidate>(`/api/batches/${batch}/thoughts`, {
    group: about === 'viable' ? 'labelable' : 'written',
  });
  const { thoughts, total, error, more } = list;
  const [chosen, setChosen] = useState<number>();
  const [given, setGiven] = useState<Record<number, Label | null>>({});
  const firstOpen = thoughts.findIndex(({ verdicts }) => !verdicts[about]);
  const place = chosen ?? (firstOpen < 0 ? thoughts.length - 1 : firstOpen);
  const thought = thoughts[place];

  const move = (by: number): void =>
    setChosen(Math.max(0, Math.min(thoughts.length - 1, place + by)));
  const give = (label: Label | null): void => {
    if (!thought) return;
    setGiven((all) => ({ ...all, [place]: label }));
    move(label ? 1 : 0);
    sendLabel(thought.run, thought.node, label, about).then(
      () => client.invalidateQueries({ queryKey: ['diagnosis'] }),
      (failure) => {
        setGiven(({ [place]: lost, ...others }) => others);
        toastError(failure);
      },
    );
  };
  useEffect(() =>
    onKeys({
      ...{ g: () => give('good'), n: () => give('bad'), Backspace: () => give(null) },
      ...{ j: () => move(1), k: () => move(-1) },
    }),
  );
  useEffect(() => {
    if (place + LOOK_AHEAD >= thoughts.length) more?.();
  });

  if (error) return <FailureMessage error={error} />;
  if (total === undefined) return <Loading />;
  if (!thought) return <Empty>{t('There is nothing to label.', '没有需要标注的想法。')}</Empty>;
  const stored = labelIn(thought.verdicts[about]);
  const label = given[place] === undefined ? stored : given[place];
  const other = stored ? null : thought.verdicts[about];
  const verdict = label ? { value: label === 'good', source: 'person' as const } : other;
  return (
    <div className={`${CARD} flex flex-col gap-4`}>
      <div className="flex flex-wrap items-center gap-2">
        <LabelButtons keyed about={about} given={label} onPress={give} />
        <IconButton
          icon={Eraser}
          label={t('Clear the label (Backspace)', '清除标注（Backspace）')}
          disabled={!label}
          onClick={() => give(null)}
        />
        <span className="ml-auto flex items-center gap-1 text-xs text-muted tabular-nums">
          <IconButton
            icon={ArrowLeft}
            data-repeats
            label={t('Previous (k)', '上一个（k）')}
            disabled={place === 0}
            onClick={() => move(-1)}
          />
          {formatCount(place + 1)} / {formatCount(total)}
          <IconButton
            icon={ArrowRight}
            data-repeats
            label={t('Next (j)', '下一个（j）')}
            disabled={place + 1 === total}
            onClick={() => move(1)}
          />
        </span>
      </div>
      <div aria-live="polite" className="flex flex-col items-start gap-2">
        <InContext thought={thought} />
        <TruthBadge
          truth={about === 'viable' && verdict ? (verdict.value ? 'viable' : 'dead') : 'unknown'}
          verdicts={{ viable: null, correct: null, [about]: verdict }}
        />
      </div>
    </div>
  );
}
