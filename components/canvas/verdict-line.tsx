import clsx from 'clsx';
import { Check, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { RichAnswer } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { excerpt, asFormula } from '@/lib/core/markup';
import type { ShownVerdict } from '@/lib/client/verdicts';

/** On a card it is one line of plain text. Elsewhere it wraps, and its answer is rendered. */
export function VerdictLine({
  verdict,
  onCard,
}: {
  verdict: ShownVerdict;
  onCard?: boolean;
}): ReactElement {
  const t = useT();
  const { good, words, answer } = verdict;
  const Icon = good ? Check : X;
  return (
    <span
      data-good={good ?? 'unknown'}
      className={clsx(
        'block font-medium',
        onCard ? 'min-w-0 truncate text-[11.5px]' : 'wrap-anywhere',
        good === null ? 'text-muted' : good ? 'text-good' : 'text-bad',
      )}
    >
      {good !== null && (
        <Icon aria-hidden strokeWidth={3} className="mr-1 inline size-[1em] align-[-0.12em]" />
      )}
      {t(words)}{' '}
      {answer &&
        (onCard ? excerpt(asFormula(answer), 60) : <RichAnswer answer={answer} length={200} />)}
    </span>
  );
}
