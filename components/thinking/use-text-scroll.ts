import { useEffect, useLayoutEffect, useRef, type RefObject } from 'react';
import type { SentenceRange } from './cards';

/** Within this many pixels of the end, the reader is at the end. */
const AT_END = 40;
/** The cards and the strip follow the text this often. In every frame, it would slow the scroll. */
const REPORT_MS = 150;

/** A request to show a sentence. -1 is the problem, and one past the last is the response. */
export interface ScrollRequest {
  to: number;
}

interface TextScroll {
  jump: ScrollRequest | null;
  /** Text is on its way, so the view starts at the end. */
  arriving: boolean;
  /** Something is selected, and the view stays with it. */
  held: boolean;
  onView(range: SentenceRange, byHand: boolean): void;
}

/** Goes where it is asked, keeps up with a growing text, and says which sentences are in view. */
export function useTextScroll(scroller: RefObject<HTMLElement | null>, props: TextScroll): void {
  const { jump, arriving, held, onView } = props;
  const stuck = useRef(arriving);
  /** Where this hook last put the text. Any other place is a person's doing. */
  const placed = useRef(0);
  const byHand = useRef(false);

  /** The sentence that was asked for. It is kept in view until the person scrolls. */
  const wanted = useRef<number>(null);

  useLayoutEffect(() => {
    if (!jump) return;
    const box = scroller.current!;
    bringIntoView(box, (wanted.current = jump.to));
    placed.current = box.scrollTop;
    stuck.current = false;
    byHand.current = false;
  }, [scroller, jump]);

  useLayoutEffect(() => {
    if (arriving && !held) stuck.current = true;
  }, [arriving, held]);

  const report = useRef(onView);
  useEffect(() => {
    report.current = onView;
  });

  useEffect(() => {
    const box = scroller.current!;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const look = (): void => {
      timer ??= setTimeout(() => {
        timer = undefined;
        const range = sentencesInView(box);
        if (range) report.current(range, byHand.current);
      }, REPORT_MS);
    };
    const onScroll = (): void => {
      const isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < AT_END;
      if (Math.abs(box.scrollTop - placed.current) > 1 && !(stuck.current && isAtEnd)) {
        // Pages that are drawn or dropped shift the scroll too, but never up from the end.
        stuck.current = isAtEnd || (stuck.current && box.scrollTop > placed.current);
        byHand.current = true;
      }
      placed.current = box.scrollTop;
      look();
    };
    const onResize = (): void => {
      if (stuck.current) box.scrollTop = box.scrollHeight;
      else if (wanted.current !== null && !byHand.current) bringIntoView(box, wanted.current);
      placed.current = box.scrollTop;
      look();
    };
    const observer = new ResizeObserver(onResize);
    for (const element of [box, box.firstElementChild!]) observer.observe(element);
    box.addEventListener('scroll', onScroll, { passive: true });
    return () => {
      observer.disconnect();
      clearTimeout(timer);
      box.removeEventListener('scroll', onScroll);
    };
  }, [scroller]);
}

function bringIntoView(box: HTMLElement, sentence: number): void {
  const its = box.querySelector(`[data-sentence="${sentence}"]`)?.getBoundingClientRect();
  const view = box.getBoundingClientRect();
  if (!its || (its.top >= view.top && its.bottom <= view.bottom)) return;
  const above = Math.max(0, Math.min(view.height / 4, view.height - its.height));
  box.scrollTop += its.top - view.top - above;
}

function sentencesInView(box: HTMLElement): SentenceRange | undefined {
  const view = box.getBoundingClientRect();
  const drawn = [...box.querySelectorAll<HTMLElement>('[data-sentence]')];
  const first = drawn.find((it) => it.getBoundingClientRect().bottom > view.top);
  const last = drawn.findLast((it) => it.getBoundingClientRect().top < view.bottom);
  if (!first || !last) return undefined;
  const [from, to] = [Number(first.dataset.sentence), Number(last.dataset.sentence) + 1];
  return from < to ? { from, to } : undefined;
}
