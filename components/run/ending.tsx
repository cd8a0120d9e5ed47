import clsx from 'clsx';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Transcript } from '@/components/inspector/transcript';
import { Button, Dialog, RichAnswer, RichTextWithSource } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useRun, useTree } from '@/lib/client/run-context';
import { checkAtEnd, clip, joinPhrases } from '@/lib/core';
import type { AnswerCheck, EventOf, Phrase } from '@/lib/core';
import { asFormula, hasProse, mayHaveMarkup, plainText } from '@/lib/core/markup';
import { OutcomeBadge } from './run-badges';

/** An answer up to this long is set large. A longer one has a line, and opens whole. */
const SHORT_ANSWER = 48;
const LINE_LENGTH = 200;

/** How the run ended: its answer, the one expected and how they were compared, or why it has none. */
export function RunEnding({ end }: { end: EventOf<'end'> }): ReactElement {
  const t = useT();
  const [opened, setOpened] = useState(false);
  const imported = useRun((state) => state.run?.mode === 'imported');
  const tree = useTree();
  const check = checkAtEnd(tree);
  const answer = end.answer ?? check?.given;
  const badge = <OutcomeBadge outcome={end.outcome} failed={end.failed} {...{ imported, check }} />;
  if (!answer) {
    return (
      <p className="flex flex-wrap items-center gap-x-2.5">
        {badge}
        <span title={t(end.why)} className="line-clamp-4 min-w-0 grow basis-64 text-sm font-medium">
          {t(end.why)}
        </span>
      </p>
    );
  }
  const expected = check?.expected;
  const prose = hasProse(tree, tree.thoughts[end.node ?? 0]);
  const isShort = (text: string): boolean =>
    (prose ? plainText(asFormula(text)) : text).length <= SHORT_ANSWER;
  const line = (text: string, length: number): ReactNode =>
    prose ? <RichAnswer answer={text} length={length} /> : clip(text, length);
  const whole = (label: string, text: string, size?: 'tall'): ReactNode =>
    prose && mayHaveMarkup(text) ? (
      <RichTextWithSource label={label} text={asFormula(text)} className="max-h-[60vh] text-sm" />
    ) : (
      <Transcript {...{ label, text, size }} />
    );
  const short = isShort(answer);
  const title = t('The answer', '答案');
  const expectedTitle = t('Expected', '预期答案');
  const account = plainText(t(accountOf(end, answer, check)));
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2.5">
        {badge}
        <strong
          className={clsx(
            'min-w-0 font-semibold',
            short ? 'text-lg leading-snug' : 'flex-1 basis-32 truncate text-sm',
          )}
        >
          {line(answer, LINE_LENGTH)}
        </strong>
        {expected !== undefined && (
          <span className="text-sm text-muted">
            {expectedTitle} <b className="font-semibold text-ink">{line(expected, SHORT_ANSWER)}</b>
          </span>
        )}
        {(!short || !isShort(expected ?? '')) && (
          <Button size="sm" onClick={() => setOpened(true)}>
            {t('Read it all', '查看全文')}
          </Button>
        )}
      </div>
      <p title={account} className="mt-0.5 line-clamp-3 text-xs text-muted">
        {account}
      </p>
      {opened && (
        <Dialog wide title={title} onClose={() => setOpened(false)}>
          {whole(title, answer, 'tall')}
          {expected !== undefined && whole(expectedTitle, expected)}
        </Dialog>
      )}
    </>
  );
}

/** The run's own sentence, unless it only repeats the answer that stands above it. */
function accountOf({ why }: EventOf<'end'>, answer: string, check?: AnswerCheck): Phrase {
  if (
    !check ||
    why.en === check.how.en ||
    (why.en.includes(check.how.en) && check.verdict === 'unknown')
  )
    return why;
  const start = clip(answer, 20).slice(0, 16);
  const repeats = [`checked: ${start}`, `The answer “${start}`].some((it) => why.en.includes(it));
  if (repeats && /^(?:Solved|The answer)/.test(why.en)) return check.how;
  return check.expected === undefined ? why : joinPhrases(check.how, why);
}
