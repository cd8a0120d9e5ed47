import { Check, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, Kbd } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { say, type Phrase } from '@/lib/core';
import type { Label, Truth, TruthVerdict } from '@/lib/diagnosis';

export type About = keyof Truth;

export const QUESTIONS: Record<About, Record<'question' | Label, Phrase>> = {
  viable: {
    question: say('Can it still reach the answer?', '它还能通向答案吗？'),
    good: say('Good', '好'),
    bad: say('No good', '坏'),
  },
  correct: {
    question: say('Is the step itself correct?', '这一步本身正确吗？'),
    good: say('Correct', '正确'),
    bad: say('Incorrect', '不正确'),
  },
};

/** The label behind a verdict, if a person gave it to this very thought. */
export function labelIn(verdict: TruthVerdict | null): Label | null {
  if (verdict?.source !== 'person' || verdict.via !== undefined) return null;
  return verdict.value ? 'good' : 'bad';
}

interface LabelButtonsProps {
  about: About;
  given: Label | null;
  size?: 'sm';
  /** Whether `g` and `n` press them. */
  keyed?: boolean;
  onPress(label: Label): void;
}

export function LabelButtons({
  about,
  given,
  size,
  keyed,
  onPress,
}: LabelButtonsProps): ReactElement {
  const t = useT();
  const { question, good, bad } = QUESTIONS[about];
  return (
    <span role="group" aria-label={t(question)} className="flex gap-1.5">
      <Button
        size={size}
        icon={Check}
        aria-pressed={given === 'good'}
        onClick={() => onPress('good')}
      >
        {t(good)} {keyed && <Kbd>g</Kbd>}
      </Button>
      <Button size={size} icon={X} aria-pressed={given === 'bad'} onClick={() => onPress('bad')}>
        {t(bad)} {keyed && <Kbd>n</Kbd>}
      </Button>
    </span>
  );
}
