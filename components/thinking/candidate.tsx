import clsx from 'clsx';
import { Check, CircleHelp, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { say, type Phrase } from '@/lib/core';
import { asFormula, excerpt } from '@/lib/core/markup';

const LOOKS = {
  true: { Icon: Check, tone: 'bg-good-soft text-good', name: say('right', '正确') },
  false: { Icon: X, tone: 'bg-bad-soft text-bad', name: say('wrong', '错误') },
  null: { Icon: CircleHelp, tone: 'bg-accent-soft text-accent', name: say('unchecked', '未核对') },
};
const LONGEST = 40;

export function verdictName(right: boolean | null): Phrase {
  return LOOKS[`${right}`].name;
}

export function plainAnswer(answer: string): string {
  return excerpt(asFormula(answer.trim()), LONGEST);
}

interface CandidateProps {
  answer: string;
  right: boolean | null;
  className?: string;
}

/** An answer that the model put forward, with a sign for whether it is right. */
export function CandidateChip({ answer, right, className }: CandidateProps): ReactElement {
  const t = useT();
  const { Icon, tone, name } = LOOKS[`${right}`];
  return (
    <span
      data-right={String(right)}
      className={clsx(
        'inline-flex min-w-0 items-center gap-0.5 overflow-hidden rounded-[5px] px-1 font-semibold tracking-normal normal-case',
        tone,
        className,
      )}
    >
      <Icon role="img" aria-label={t(name)} strokeWidth={3} className="size-[0.9em] shrink-0" />
      <span className="truncate">{plainAnswer(answer)}</span>
    </span>
  );
}
