import { CircleCheck, Hand, MousePointerClick } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { Button } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useRun, useSession } from '@/lib/client/run-context';
import { say } from '@/lib/core';
import { type Exercise, type LessonFacts, type PageRange } from '@/lib/course';
import { Paragraphs } from './words';

interface ExerciseCardProps {
  exercise: Exercise;
  stretch: PageRange;
  facts: LessonFacts;
  doIt(): void;
}

/** What to do by hand. The edit is the run view's own, and is recognised from the run's log. */
export function ExerciseCard({ exercise, stretch, facts, doIt }: ExerciseCardProps): ReactElement {
  const { targets, left } = stretch;
  const t = useT();
  const session = useSession();
  const done = left.length === 0;
  const Icon = done ? CircleCheck : Hand;
  const scoresAll = exercise.do === 'rescore' && exercise.every;
  const show = (): void => {
    session.select(left[0]);
    // The inspector appears with the selection, and the keyboard should land in it.
    requestAnimationFrame(() =>
      document.querySelector<HTMLElement>(`[data-edit=${exercise.do}]`)?.focus(),
    );
  };
  // Whatever control did the exercise goes away with it, and the keyboard needs somewhere to be.
  const card = useRef<HTMLDivElement>(null);
  const wasDone = useRef(done);
  useEffect(() => {
    if (done && !wasDone.current) card.current?.focus({ preventScroll: true });
    wasDone.current = done;
  }, [done]);
  return (
    <div
      ref={card}
      tabIndex={-1}
      role="group"
      aria-label={t('Your turn', '轮到你了')}
      className="flex flex-col gap-2 rounded-xl bg-user-soft p-3 outline-none"
    >
      <p aria-live="polite" className="flex items-center gap-1.5 text-xs font-semibold text-user">
        <Icon aria-hidden className="size-3.5" />
        {done ? t('Done', '完成') : t('Your turn', '轮到你了')}
      </p>
      <Paragraphs text={exercise.ask} facts={facts} className="text-sm leading-snug" />
      {scoresAll && !done && targets.map((node) => <QuickScore key={node} node={node} />)}
      {!done && (
        <div className="flex flex-wrap gap-1.5">
          {!scoresAll && (
            <Button size="sm" icon={MousePointerClick} onClick={show}>
              {t('Select it', '选中它')}
            </Button>
          )}
          <Button size="sm" onClick={doIt}>
            {t('Do it for me', '替我完成')}
          </Button>
        </div>
      )}
    </div>
  );
}

const VERDICTS = [
  { score: 0, name: say('No', '不行') },
  { score: 0.5, name: say('Maybe', '也许') },
  { score: 1, name: say('Sure', '能行') },
];

function QuickScore({ node }: { node: number }): ReactElement {
  const t = useT();
  const session = useSession();
  const text = useRun(({ whole }) => whole.thoughts[node].text);
  const given = useRun(({ whole }) => whole.thoughts[node].userScore);
  return (
    <div role="group" aria-label={text} className="flex items-center gap-1">
      <span className="min-w-0 grow text-[0.8125rem] leading-tight font-medium wrap-anywhere">
        {text}
      </span>
      {VERDICTS.map(({ score, name }) => (
        <Button
          key={score}
          size="sm"
          aria-pressed={given === score}
          onClick={() => void session.edit({ type: 'rescore', node, score })}
        >
          {t(name)}
        </Button>
      ))}
    </div>
  );
}
