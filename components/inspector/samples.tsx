import { useState, type ReactElement, type ReactNode } from 'react';
import { ScoreChip, VerdictLine } from '@/components/canvas';
import { Button, Disclosure, RichText } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useSession } from '@/lib/client/run-context';
import { sampleEndsOf } from '@/lib/client/sample-ends';
import { onAnswer, recordedOn } from '@/lib/client/verdicts';
import { combine, pathTo, scoreOf, type Thought } from '@/lib/core';
import { solutionsOf } from '@/lib/diagnosis/solutions';
import { Section, type Inspected } from './section';

const PAGE = 8;
const MOST_STEPS = 200;

/** The samples that pass through the thought, the best scored first. Each leads to its answer. */
export function Samples({ tree, thought }: Inspected): ReactNode {
  const t = useT();
  const session = useSession();
  const [shown, setShown] = useState(PAGE);
  if (thought.solution || !sampleEndsOf(tree).has(thought.id)) return null;
  const samples = solutionsOf(tree)
    .filter(({ steps }) => thought.id === 0 || steps[thought.depth - 1] === thought)
    .map(({ steps, scores }) => ({ last: steps[steps.length - 1], score: combine(scores, 'min') }))
    .sort((a, b) => (b.score ?? -1) - (a.score ?? -1));
  const aside = samples[0].score !== null && t('by lowest step score', '按各自的最低分');
  return (
    <Section title={t('Where it ends', '最终结果')} aside={aside}>
      <ul>
        {samples.slice(0, shown).map(({ last, score }) => (
          <li key={last.id}>
            <button
              type="button"
              className="flex min-h-7 w-full cursor-pointer items-center justify-between gap-2 rounded-md text-left text-[0.8125rem] hover:bg-sunken"
              onClick={() => session.select(last.id)}
            >
              <VerdictLine verdict={onAnswer(last, true)} onCard />
              {score !== null && <ScoreChip score={score} />}
            </button>
          </li>
        ))}
      </ul>
      {samples.length > shown && (
        <Button size="sm" onClick={() => setShown(shown * 4)}>
          {t(`Show more of ${samples.length}`, `显示更多（共 ${samples.length} 个）`)}
        </Button>
      )}
    </Section>
  );
}

/** A solution from its first step to its last, which on the canvas is wider than any screen. */
export function WholeSolution({ tree, thought }: Inspected): ReactNode {
  const t = useT();
  if (!thought.solution || thought.depth < 2) return null;
  const steps = pathTo(tree, thought.id).slice(1);
  const { scores = [] } = thought.solution;
  const step = (it: Thought, index: number): ReactElement => {
    // A shared step carries the first sample's score, and this sample may have had another.
    const score = it.userScore ?? (scores.length === steps.length ? scores[index] : scoreOf(it));
    return (
      <li key={it.id} className="flex flex-col gap-0.5 border-t border-line py-2">
        <p className="flex items-center justify-between text-xs text-muted">
          {t(`Step ${index + 1}`, `第 ${index + 1} 步`)}
          {score !== null && <ScoreChip score={score} byUser={it.userScore !== null} />}
        </p>
        <RichText text={it.text} />
        {recordedOn(it).map((verdict) => (
          <VerdictLine key={verdict.words.en} verdict={verdict} />
        ))}
      </li>
    );
  };
  return (
    <Disclosure title={t('The whole solution', '完整解答')} aside={steps.length}>
      <ol className="text-sm">{steps.slice(0, MOST_STEPS).map(step)}</ol>
      {steps.length > MOST_STEPS && (
        <p className="text-xs text-muted">
          {t(`These are its first ${MOST_STEPS} steps.`, `这里是它的前 ${MOST_STEPS} 步。`)}
        </p>
      )}
    </Disclosure>
  );
}
