import { useQueryClient } from '@tanstack/react-query';
import { ArrowLeft, ArrowRight, Check, Eraser, X } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { Button, Empty, Failure, IconButton, Kbd, Loading, toastError } from '@/components/ui';
import { onKeys } from '@/lib/client/keys';
import { useT } from '@/lib/client/language';
import { formatCount, type TreeView } from '@/lib/core';
import { type Label, type ListedCandidate } from '@/lib/diagnosis';
import { labelThought, useListing, useServed } from './queries';
import { CARD } from './section';
import { TruthBadge } from './truth-badge';

/** The next stretch is fetched while this many thoughts are still at hand. */
const LOOK_AHEAD = 5;

/** One thought at a time, from the keyboard. Its score is hidden, so that it sways no label. */
export function Labeller({ batch }: { batch: string }): ReactElement {
  const t = useT();
  const client = useQueryClient();
  const list = useListing<ListedCandidate>(`/api/batches/${batch}/thoughts`, {
    group: 'labelable',
  });
  const { thoughts, total, error, more } = list;
  const [chosen, setChosen] = useState<number>();
  const [given, setGiven] = useState<Record<number, Label | null>>({});
  const firstOpen = thoughts.findIndex(({ labelled }) => !labelled);
  const place = chosen ?? (firstOpen < 0 ? thoughts.length - 1 : firstOpen);
  const thought = thoughts[place];

  const move = (by: number): void =>
    setChosen(Math.max(0, Math.min(thoughts.length - 1, place + by)));
  const give = (label: Label | null): void => {
    if (!thought) return;
    setGiven((all) => ({ ...all, [place]: label }));
    move(label ? 1 : 0);
    labelThought(thought.run, thought.node, label).then(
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

  if (error) return <Failure error={error} />;
  if (total === undefined) return <Loading />;
  if (!thought) return <Empty>{t('There is nothing to label.', '没有需要标注的想法。')}</Empty>;
  const stored = thought.labelled ? (thought.truth === 'viable' ? 'good' : 'bad') : null;
  const label = given[place] === undefined ? stored : given[place];
  return (
    <div className={`${CARD} flex max-w-3xl flex-col gap-4`}>
      <div className="flex flex-wrap items-center gap-2">
        <Button icon={Check} aria-pressed={label === 'good'} onClick={() => give('good')}>
          {t('Good', '好')} <Kbd>g</Kbd>
        </Button>
        <Button icon={X} aria-pressed={label === 'bad'} onClick={() => give('bad')}>
          {t('No good', '坏')} <Kbd>n</Kbd>
        </Button>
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
        {label && <TruthBadge labelled truth={label === 'good' ? 'viable' : 'dead'} />}
      </div>
    </div>
  );
}

const ANCESTORS_SHOWN = 4;

/** The whole thought, under the problem and the last steps that led to it. */
function InContext({ thought }: { thought: ListedCandidate }): ReactElement {
  const all = useServed<TreeView>(`/api/runs/${thought.run}/tree`).data?.thoughts ?? [];
  const self = all[thought.node];
  const path: string[] = [];
  for (
    let at = all[self?.parents[0]];
    at?.id && path.length < ANCESTORS_SHOWN;
    at = all[at.parents[0]]
  ) {
    path.unshift(at.text);
  }
  return (
    <>
      {[thought.input, ...path].map((text, index) => (
        <p
          key={index}
          className="line-clamp-3 border-l-2 border-line pl-3 text-sm wrap-anywhere text-muted"
        >
          {text}
        </p>
      ))}
      <p className="border-l-2 border-accent pl-3 leading-relaxed wrap-anywhere whitespace-pre-wrap">
        {self?.text ?? thought.text}
      </p>
    </>
  );
}
