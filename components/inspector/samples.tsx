import { useState, type ReactElement, type ReactNode } from 'react';
import { ScoreChip, VerdictLine } from '@/components/canvas';
import { Button, Disclosure, RichText } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useSession } from '@/lib/client/run-context';
import { endsSample, sampleEndsOf } from '@/lib/client/sample-ends';
import { onAnswer, recordedOn, type ShownVerdict } from '@/lib/client/verdicts';
import {
  combinationSchema,
  combine,
  pathTo,
  say,
  scoreOf,
  type Combination,
  type Phrase,
  type Thought,
} from '@/lib/core';
import { drawnSamples } from '@/lib/diagnosis/solutions';
import { InspectorSection, type Inspected } from './section';

const PAGE = 8;
const MOST_STEPS = 200;
const SCORED_BY: Record<Combination, Phrase> = {
  min: say('by lowest score', '按最低分'),
  last: say('by last score', '按最后一步的分数'),
  product: say('by product of scores', '按分数的乘积'),
  mean: say('by mean score', '按平均分'),
};

/** The samples that pass through the thought, the best scored first. Each leads to its answer. */
export function SamplesSection({ tree, thought }: Inspected): ReactNode {
  const t = useT();
  const session = useSession();
  const [shown, setShown] = useState(PAGE);
  const ends = sampleEndsOf(tree);
  if (!ends.has(thought.id) || endsSample(tree, thought)) return null;
  const by = combinationSchema.catch('min').parse(tree.spec.options.combine);
  const samples = drawnSamples(tree)
    .filter(({ steps }) => thought.id === 0 || steps[thought.depth - 1] === thought)
    .map(({ steps, scores, right }) => ({
      right,
      last: steps[steps.length - 1],
      score: combine(scores, by),
    }))
    .sort((a, b) => (b.score ?? -1) - (a.score ?? -1));
  const isSeveral = ends.get(0)?.total !== 1;
  // The right sample that the scores passed over is the one that a person is looking for.
  const bestRight = samples.find(({ right }) => right);
  const listed = samples.filter((sample, place) => place < shown || sample === bestRight);
  const verdictOn = (last: Thought): ShownVerdict =>
    onAnswer(last, isSeveral ? ends.get(last.id)?.number : undefined);
  const aside = samples[0].score !== null && t(SCORED_BY[by]);
  return (
    <InspectorSection title={t('Where it ends', '最终结果')} aside={aside}>
      <ul>
        {listed.map(({ last, score }) => (
          <li key={last.id}>
            <button
              type="button"
              className="flex min-h-7 w-full cursor-pointer items-center justify-between gap-2 rounded-md text-left text-[0.8125rem] hover:bg-sunken"
              // A model's own words never pass for a control's name.
              aria-label={t(verdictOn(last).words)}
              title={last.final?.answer}
              onClick={() => session.select(last.id)}
            >
              <VerdictLine verdict={verdictOn(last)} onCard />
              {score !== null && <ScoreChip score={score} />}
            </button>
          </li>
        ))}
      </ul>
      {samples.length > listed.length && (
        <Button size="sm" onClick={() => setShown(shown * 4)}>
          {t(`Show more of ${samples.length}`, `显示更多（共 ${samples.length} 个）`)}
        </Button>
      )}
    </InspectorSection>
  );
}

/** A solution from its first step to its last, which on the canvas is wider than any screen. */
export function WholeSolution({ tree, thought, open }: Inspected & { open?: boolean }): ReactNode {
  const t = useT();
  const session = useSession();
  if (!endsSample(tree, thought) || thought.depth < 2) return null;
  const steps = pathTo(tree, thought.id).slice(1);
  const { scores = [] } = thought.solution ?? {};
  const step = (it: Thought, index: number): ReactElement => {
    // A shared step carries the first sample's score, and this sample may have had another.
    const score = it.userScore ?? (scores.length === steps.length ? scores[index] : scoreOf(it));
    return (
      <li key={it.id} className="flex flex-col gap-0.5 border-t border-line py-2">
        <p className="flex items-center justify-between text-xs text-muted">
          <button
            type="button"
            className="min-h-6 cursor-pointer font-medium text-accent hover:underline"
            onClick={() => session.select(it.id)}
          >
            {t(`Go to #${it.id}`, `前往 #${it.id}`)}
          </button>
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
    <Disclosure title={t('The whole solution', '完整解答')} aside={steps.length} defaultOpen={open}>
      <ol className="text-sm">{steps.slice(0, MOST_STEPS).map(step)}</ol>
      {steps.length > MOST_STEPS && (
        <p className="text-xs text-muted">
          {t(`These are its first ${MOST_STEPS} steps.`, `这里是它的前 ${MOST_STEPS} 步。`)}
        </p>
      )}
    </Disclosure>
  );
}
