import clsx from 'clsx';
import { Code } from 'lucide-react';
import { memo, useEffect, useRef, type ReactElement } from 'react';
import { create } from 'zustand';
import { useT } from '@/lib/client/language';
import { asFormula, excerpt, mayHaveMarkup, plainText } from '@/lib/core/markup';
import type { Rendered } from './rendered';

/** Beyond this, laying out every formula would hold the page up for seconds. */
const LONGEST = 60_000;

const useRenderer = create<{ Rendered?: typeof Rendered }>(() => ({}));
let loading: Promise<void> | undefined;

/** The libraries are fetched for the first text that needs them. If that fails, the next one asks. */
function loadRenderer(): void {
  loading ??= import('./rendered').then(
    ({ Rendered }) => useRenderer.setState({ Rendered }),
    () => (loading = undefined),
  );
}

interface RichTextProps {
  text: string;
  /** As a span with small formulas and no links: for a row, a button or a clamped box. */
  inline?: boolean;
  className?: string;
}

function isRendered(text: string): boolean {
  return text.length <= LONGEST && mayHaveMarkup(text);
}

/** A model's or a person's text, with its LaTeX and Markdown rendered. */
export const RichText = memo(function RichText(props: RichTextProps): ReactElement {
  const { text, inline = false, className } = props;
  const wanted = isRendered(text);
  const Renderer = useRenderer((state) => (wanted ? state.Rendered : undefined));
  useEffect(() => {
    if (wanted) loadRenderer();
  }, [wanted, text]);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (Renderer && !inline && box.current) return focusableWhenWide(box.current);
  }, [Renderer, inline, text]);
  const Box = inline ? 'span' : 'div';
  return (
    <Box
      ref={box}
      className={clsx('rich-text', !inline && 'wrap-anywhere whitespace-pre-wrap', className)}
    >
      {Renderer ? <Renderer text={text} inline={inline} /> : wanted ? plainText(text) : text}
    </Box>
  );
});

/** A formula or a table that is wider than its box scrolls, and the keyboard must reach that. */
function focusableWhenWide(box: HTMLElement): () => void {
  const update = (): void => {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute('tabindex');
  };
  const observer = new ResizeObserver(update);
  observer.observe(box);
  document.fonts.addEventListener('loadingdone', update);
  return () => {
    observer.disconnect();
    document.fonts.removeEventListener('loadingdone', update);
  };
}

/** An answer, which may be bare LaTeX. One that reads longer than `length` is cut, as plain text. */
export function RichAnswer({ answer, length }: { answer: string; length: number }): ReactElement {
  const text = asFormula(answer.trim());
  const start = excerpt(text, length);
  const isCut = start !== excerpt(text, length + 1);
  const isTall = text.split('\\\\').length > 4;
  return isCut || isTall ? <>{start}</> : <RichText inline text={text} />;
}

/** Whoever asks for one source usually wants the next one too. */
const useSource = create<{ shown: boolean }>(() => ({ shown: false }));

interface WithSourceProps {
  text: string;
  /** Names the box, which scrolls if `className` bounds its height. */
  label: string;
  className?: string;
}

/** The same in a box of its own, with a button that shows the text as it was written. */
export function RichTextWithSource({ text, label, className }: WithSourceProps): ReactElement {
  const t = useT();
  const shown = useSource((state) => state.shown);
  const offered = isRendered(text);
  return (
    <div className="flex min-w-0 flex-col gap-0.5">
      <div
        role="group"
        aria-label={label}
        tabIndex={0}
        className={clsx('overflow-y-auto', className)}
      >
        {offered && shown ? (
          <p className="font-mono text-xs leading-relaxed font-normal wrap-anywhere whitespace-pre-wrap">
            {text}
          </p>
        ) : (
          <RichText text={text} />
        )}
      </div>
      {offered && (
        <button
          type="button"
          aria-pressed={shown}
          onClick={() => useSource.setState({ shown: !shown })}
          className="flex h-6 cursor-pointer items-center gap-1 self-end rounded-md px-1.5 text-xs text-muted hover:text-ink aria-pressed:bg-accent-soft aria-pressed:text-accent"
        >
          <Code aria-hidden className="size-3.5" />
          {t('Source', '源文本')}
        </button>
      )}
    </div>
  );
}
