import clsx from 'clsx';
import { useState, type ReactElement } from 'react';
import { Transcript } from '@/components/inspector/transcript';
import { Button, Dialog } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { clip, type EventOf } from '@/lib/core';
import { OutcomeBadge } from './run-badges';

/** An answer up to this long is set large. A longer one has a line, and opens whole. */
const SHORT_ANSWER = 48;
const LINE_LENGTH = 200;

/** How the run ended: its answer and what vouches for it, or why there is none. */
export function Ending({ end: { outcome, answer, why } }: { end: EventOf<'end'> }): ReactElement {
  const t = useT();
  const [opened, setOpened] = useState(false);
  const imported = useRun((state) => state.run?.mode === 'imported');
  if (!answer) {
    return (
      <p className="flex flex-wrap items-center gap-x-2.5">
        <OutcomeBadge outcome={outcome} imported={imported} />
        <span className="min-w-0 grow basis-64 text-sm font-medium">{t(why)}</span>
      </p>
    );
  }
  const short = answer.length <= SHORT_ANSWER;
  const onlyRepeats = outcome === 'solved' && why.en.includes(`: ${clip(answer, 20).slice(0, 16)}`);
  const title = t('The answer', '答案');
  return (
    <>
      <div className="flex items-center gap-x-2.5">
        <OutcomeBadge outcome={outcome} />
        <strong
          className={clsx(
            'min-w-0 font-semibold',
            short ? 'text-lg leading-snug' : 'truncate text-sm',
          )}
        >
          {clip(answer, LINE_LENGTH)}
        </strong>
        {!short && (
          <Button size="sm" onClick={() => setOpened(true)}>
            {t('Read it all', '查看全文')}
          </Button>
        )}
      </div>
      <p className="mt-0.5 line-clamp-2 text-xs text-muted">
        {onlyRepeats ? t('Checked by the task’s rules.', '已通过任务规则的检验。') : t(why)}
      </p>
      {opened && (
        <Dialog wide title={title} onClose={() => setOpened(false)}>
          <Transcript label={title} text={answer} size="tall" />
        </Dialog>
      )}
    </>
  );
}
