import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';
import { useMemo, useRef, type KeyboardEvent, type MouseEvent } from 'react';
import type { ReactElement, ReactNode } from 'react';
import { RichText } from '@/components/ui';
import { useT } from '@/lib/client/language';
import type { Thought } from '@/lib/core';
import type { SentenceRange } from './cards';
import { pagesOf } from './rows';
import { nodeAt, placeOf, type Shown } from './shown';
import { TextRow, type TextMarks } from './text-row';
import { useFoundWords } from './use-found-words';
import { usePages } from './use-pages';
import { useTextScroll, type ScrollRequest } from './use-text-scroll';

/** Until a page has been drawn, its height is guessed from these, in pixels. */
const GUESS = { row: 18, character: 0.4 };
/** A text of no more pages is drawn whole, so that the browser's own find and copy reach all of it. */
const FEW_PAGES = 12;
/** The end of an unfinished sentence that is worth showing. */
const TAIL = 2000;

interface FullTextProps extends TextMarks {
  shown: Shown;
  /** What has arrived after the last whole sentence. */
  tail: string;
  growing: boolean;
  sought: string;
  jump: ScrollRequest | null;
  onSelect(node: number): void;
  onView(range: SentenceRange, byHand: boolean): void;
  /** Goes after the response. */
  children?: ReactNode;
}

/** The problem, the thinking and the response. Of a long text only the pages in view are drawn. */
export function FullText(props: FullTextProps): ReactElement {
  const { shown, tail, growing, sought, jump, onSelect, onView, children, ...marks } = props;
  const { tree, trace, born, response, responded, streaming } = shown;
  const t = useT();
  const scroller = useRef<HTMLDivElement>(null);
  const pages = useMemo(() => pagesOf(trace, born), [trace, born]);
  const { near, heights } = usePages(scroller, pages.length);
  const arriving = growing || streaming || born < trace.sentences.length;
  useTextScroll(scroller, { jump, arriving, held: marks.selected !== null, onView });

  useFoundWords(scroller, sought);

  const asked = jump ? pages.findLastIndex(([first]) => first.from <= jump.to) : -Infinity;
  const isDrawn = (page: number): boolean =>
    pages.length <= FEW_PAGES ||
    near.has(page) ||
    Math.abs(page - asked) <= 1 ||
    (arriving && page >= pages.length - 2);
  const guess = (rows: SentenceRange[]): number => {
    const length = trace.sentences[rows.at(-1)!.to - 1].end - trace.sentences[rows[0].from].start;
    return rows.length * GUESS.row + length * GUESS.character;
  };

  const onClick = ({ target }: MouseEvent): void => {
    const node = target instanceof Element && target.closest<HTMLElement>('[data-node]');
    // A drag across words is someone copying them.
    if (node && getSelection()?.isCollapsed !== false) onSelect(Number(node.dataset.node));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || event.target !== scroller.current) return;
    event.preventDefault();
    const at = placeOf(shown, marks.selected);
    const node = nodeAt(shown, at === undefined ? 0 : at + step);
    if (node !== undefined) onSelect(node);
  };
  const whole = (thought: Thought, at: number, title: string): ReactElement => (
    <div
      data-sentence={at}
      data-node={thought.id}
      aria-current={marks.selected === thought.id || undefined}
      className="mt-3 cursor-pointer rounded-lg bg-canvas px-3 py-2 ring-accent aria-[current]:ring-[1.5px]"
    >
      <p className="text-[0.6875rem] font-semibold tracking-wide text-muted uppercase select-none">
        {title}
      </p>
      {marks.asWritten ? (
        <p className="whitespace-pre-wrap">{thought.text}</p>
      ) : (
        <RichText text={thought.text} />
      )}
    </div>
  );
  return (
    <div
      ref={scroller}
      role="group"
      tabIndex={0}
      aria-label={t('Full text', '全文')}
      data-full-text
      className="relative min-h-0 grow basis-0 overflow-y-auto -outline-offset-2"
      {...{ onClick, onKeyDown }}
    >
      <div
        className={clsx(
          'px-3 pb-4 leading-[1.65] wrap-anywhere',
          marks.asWritten ? 'font-mono text-xs' : 'text-sm',
        )}
      >
        {tree.thoughts[0].text && whole(tree.thoughts[0], -1, t('Problem', '题目'))}
        {pages.map((rows, page) =>
          isDrawn(page) ? (
            <div key={page} data-page={page}>
              {rows.map((row) => (
                <TextRow key={row.from} {...{ shown, row }} {...marks} />
              ))}
            </div>
          ) : (
            <div
              key={page}
              data-page={page}
              className="[overflow-anchor:none]"
              style={{ height: heights.get(page) ?? guess(rows) }}
            />
          ),
        )}
        {streaming && (
          <p data-streaming className="grid grid-cols-[1.6rem_minmax(0,1fr)] pt-1 text-muted">
            <LoaderCircle aria-hidden className="mt-1 size-3.5 animate-spin text-accent" />
            <span className="whitespace-pre-wrap">
              {tail.slice(-TAIL).trim() || t('Thinking…', '思考中…')}
            </span>
          </p>
        )}
        {response && responded && whole(response, trace.sentences.length, t('Response', '回答'))}
        {children}
      </div>
    </div>
  );
}
