import clsx from 'clsx';
import { Scissors } from 'lucide-react';
import { Fragment, memo, type ReactElement } from 'react';
import { NoteMark } from '@/components/notes/note-mark';
import { RichText } from '@/components/ui';
import { useT } from '@/lib/client/language';
import type { Move } from '@/lib/core';
import { MOVE_NAMES } from '@/lib/thinking/move-names';
import { CandidateChip } from './candidate';
import type { SentenceRange } from './cards';
import { MoveIcon } from './moves';
import { isBlock, spaceBefore, sentenceText } from './rows';
import type { Shown } from './shown';
import type { HeldAnswer } from './held-answers';

export interface TextMarks {
  selected: number | null;
  marked: ReadonlySet<number>;
  /** By the sentence that each begins at. */
  held: ReadonlyMap<number, HeldAnswer>;
  asWritten: boolean;
}

/** Sentences of one move, with its sign in the margin. */
export function TextRow(props: TextMarks & { shown: Shown; row: SentenceRange }): ReactElement {
  const { shown, row, selected, marked, held, asWritten } = props;
  const { trace, tree } = shown;
  const t = useT();
  const { move, opens } = trace.sentences[row.from];
  const isAbandoned = shown.abandoned[row.from];
  const isNewMove = move !== trace.sentences[row.from - 1]?.move || opens;
  const isApart = opens || /\n\s*\n/.test(spaceBefore(trace, row.from));
  const places = Array.from({ length: row.to - row.from }, (_, index) => row.from + index);
  return (
    <div
      className={clsx(
        'grid grid-cols-[1.6rem_minmax(0,1fr)]',
        isApart ? 'pt-2.5' : 'pt-0.5',
        isAbandoned && 'text-muted',
      )}
    >
      <span title={t(MOVE_NAMES[move])} className="pt-[0.3em] text-[0.9em] select-none">
        {isNewMove && (
          <span role="img" aria-label={t(MOVE_NAMES[move])}>
            <MoveIcon move={move} />
          </span>
        )}
      </span>
      <div
        dir="auto"
        className={clsx(isAbandoned && 'border-l-2 border-dotted border-line-strong pl-2')}
      >
        {isAbandoned && !shown.abandoned[row.from - 1] && (
          <p className="flex items-center gap-1 text-xs font-semibold select-none">
            <Scissors aria-hidden className="size-3" />
            {t('Abandoned', '已放弃')}
          </p>
        )}
        {places.map((at) => {
          const { node } = trace.sentences[at];
          const answer = held.get(at);
          return (
            <Fragment key={at}>
              {at > row.from && spaceBefore(trace, at)}
              <Sentence
                {...{ at, node, move, asWritten }}
                text={sentenceText(trace, at)}
                selected={node === selected}
                marked={marked.has(node)}
                byUser={tree.thoughts[node]?.byUser ?? false}
              />
              <NoteMark nodes={[node]} className="mx-0.5 align-[-0.1em]" />
              {answer && (
                <CandidateChip {...answer} className="ml-1 max-w-40 text-[0.85em] select-none" />
              )}
            </Fragment>
          );
        })}
      </div>
    </div>
  );
}

interface SentenceProps {
  at: number;
  node: number;
  text: string;
  move: Move;
  asWritten: boolean;
  selected: boolean;
  marked: boolean;
  byUser: boolean;
}

const Sentence = memo(function Sentence(props: SentenceProps): ReactElement {
  const { at, node, text, move, asWritten, selected, marked, byUser } = props;
  const block = !asWritten && isBlock(text);
  const Box = block ? 'div' : 'span';
  return (
    <Box
      className={clsx('sentence', asWritten && 'whitespace-pre-wrap')}
      data-sentence={at}
      data-node={node}
      data-move={move}
      data-marked={marked || undefined}
      data-by-user={byUser || undefined}
      aria-current={selected || undefined}
    >
      {asWritten ? text : <RichText inline={!block} text={text} />}
    </Box>
  );
});
