import type { UseQueryResult } from '@tanstack/react-query';
import clsx from 'clsx';
import { useLayoutEffect, useRef, type MouseEvent, type ReactElement } from 'react';
import { Button, Loading, Notice } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { phraseOf } from '@/lib/core';
import type { Remedy } from '@/lib/formats/export/fit';
import type { FigurePreview } from '@/lib/formats/export/preview';

interface PreviewPaneProps {
  preview: UseQueryResult<FigurePreview>;
  columns?: number;
  onPick(id: number): void;
  onRemedy(remedy: Remedy): void;
}

export function PreviewPane({
  preview,
  columns,
  onPick,
  onRemedy,
}: PreviewPaneProps): ReactElement {
  const t = useT();
  const frame = useRef<HTMLDivElement>(null);
  const { data, error, isFetching } = preview;
  const { svg, source, fit, refusal, remedies = [], notes = [] } = data ?? {};
  const verdict = refusal ?? (columns ? fit?.says : undefined);
  const apply = (remedy: Remedy): void => {
    onRemedy(remedy);
    // The button is about to go.
    frame.current?.focus();
  };
  return (
    <div className="flex min-w-0 flex-col gap-2 md:h-[min(40rem,max(27rem,100dvh-16rem))]">
      {error && <Notice tone="bad">{t(phraseOf(error))}</Notice>}
      {verdict && (
        <Notice tone={refusal ? 'bad' : fit?.fits ? 'good' : 'warn'}>
          {t(verdict)}
          <div className="mt-2 flex flex-col items-start gap-1.5 empty:hidden">
            {remedies.map((remedy) => (
              <Button
                key={remedy.says.en}
                size="sm"
                disabled={isFetching}
                className="h-auto! min-h-7 py-1 text-left whitespace-normal!"
                onClick={() => apply(remedy)}
              >
                {t(remedy.says)}
              </Button>
            ))}
          </div>
        </Notice>
      )}
      {notes.map((note) => (
        <Notice key={note.en} tone="warn">
          {t(note)}
        </Notice>
      ))}
      <div
        ref={frame}
        role="region"
        tabIndex={0}
        aria-label={t('Preview', '预览')}
        aria-busy={isFetching}
        className="flex min-h-40 grow flex-col overflow-auto rounded-xl bg-sunken p-3 max-md:max-h-96"
      >
        {!data && isFetching && <Loading />}
        {svg && <Picture {...{ svg, columns, onPick }} isStale={isFetching} />}
        {source && <pre className="font-mono text-xs">{source}</pre>}
      </div>
    </div>
  );
}

interface PictureProps extends Pick<PreviewPaneProps, 'columns' | 'onPick'> {
  svg: string;
  isStale: boolean;
}

/** In the page itself and not an image, so that it has the page's font and its cards can be clicked. */
function Picture({ svg, columns, isStale, onPick }: PictureProps): ReactElement {
  const t = useT();
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { documentElement } = new DOMParser().parseFromString(svg, 'image/svg+xml');
    sheet.current?.replaceChildren(documentElement);
  }, [svg]);
  const pick = ({ target }: MouseEvent): void => {
    const card = (target as Element).closest('.thought');
    if (card) onPick(Number(card.id.replace('thought-', '')));
  };
  return (
    <div
      ref={sheet}
      role="img"
      aria-label={t('The figure, as it will be saved', '将要保存的图')}
      onClick={pick}
      className={clsx(
        'mx-auto w-full shrink-0 bg-white p-2 shadow-sm transition-opacity [&_.thought]:cursor-pointer [&_svg]:h-auto [&_svg]:w-full [&_svg]:font-sans [&_svg]:[font-feature-settings:"kern"_0,"calt"_0] [&_svg]:[text-rendering:geometricPrecision]',
        columns === 1 && 'max-w-md',
        isStale && 'opacity-60',
      )}
    />
  );
}
