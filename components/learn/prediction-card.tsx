import clsx from 'clsx';
import { Check, Lightbulb, X } from 'lucide-react';
import { useId, type ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { holds, type LessonPage, type Telling } from '@/lib/course';
import { InlineWords } from './words';

interface PredictionCardProps {
  prediction: NonNullable<LessonPage['predict']>;
  telling: Telling;
  guess?: number;
  onGuess(choice: number): void;
}

/** The learner commits to a guess, which starts the run. The run then marks it. */
export function PredictionCard(props: PredictionCardProps): ReactElement {
  const { prediction, telling, guess, onGuess } = props;
  const { before, after } = telling;
  const t = useT();
  const askId = useId();
  const right = prediction.choices.map((choice) => after !== undefined && holds(choice.if, after));
  const verdict = (): string => {
    if (!after || guess === undefined) return t('Predict', '猜一猜');
    return right[guess] ? t('You called it', '猜对了') : t('Not this time', '这次没猜中');
  };
  return (
    <div
      role="group"
      aria-labelledby={askId}
      className="flex flex-col gap-1.5 rounded-xl bg-canvas p-3"
    >
      <p aria-live="polite" className="flex items-center gap-1.5 text-xs font-semibold text-accent">
        <Lightbulb aria-hidden className="size-3.5" />
        {verdict()}
      </p>
      <p id={askId} className="mb-0.5 leading-snug font-medium">
        <InlineWords text={prediction.ask} facts={before} />
      </p>
      {prediction.choices.map(({ text }, index) => {
        const wrong = after !== undefined && guess === index && !right[index];
        // Once the run has spoken, the choices that nobody made give their room to the result.
        if (after && !right[index] && !wrong) return null;
        return (
          <button
            key={index}
            type="button"
            aria-pressed={guess === index}
            aria-disabled={after !== undefined}
            className={clsx(
              'flex min-h-9 items-center justify-between gap-2 rounded-lg border px-3 py-1.5 text-left text-sm leading-snug',
              right[index] && 'border-good bg-good-soft',
              wrong && 'border-bad/40 bg-bad-soft',
              !after &&
                'cursor-pointer border-line bg-surface shadow-xs hover:border-accent aria-pressed:border-accent aria-pressed:bg-accent-soft',
            )}
            onClick={() => after || onGuess(index)}
          >
            <InlineWords text={text} facts={before} />
            {right[index] && (
              <Check
                role="img"
                aria-label={t('what happened', '实际结果')}
                className="size-4 shrink-0 text-good"
              />
            )}
            {wrong && (
              <X
                role="img"
                aria-label={t('did not happen', '没有发生')}
                className="size-4 shrink-0 text-bad"
              />
            )}
          </button>
        );
      })}
    </div>
  );
}
