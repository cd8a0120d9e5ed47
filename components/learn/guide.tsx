import clsx from 'clsx';
import { ArrowLeft, ArrowRight, Play, RotateCcw } from 'lucide-react';
import {
  useLayoutEffect,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
  type RefObject,
} from 'react';
import { Button, IconButton, Notice } from '@/components/ui';
import { useLanguage, useT } from '@/lib/client/language';
import { unmetBefore, type Telling } from '@/lib/course';
import { Findings } from './findings';
import { PredictionCard } from './prediction-card';
import type { SceneProps } from './scene';
import { usePageKeys } from './use-page-keys';
import { useVisit } from './visit';
import { Paragraphs, useWords } from './words';

/** Where a scene stands, and how to move it. */
export interface Guidance {
  index: number;
  telling: Telling;
  busy: boolean;
  /** Sets the run going. It is absent while the learner has something to do first. */
  start?(): void;
  turnTo(index: number): void;
}

interface GuideProps extends SceneProps, Guidance {
  stage: ReactNode;
  exercise?: ReactNode;
  /** Absent unless an exercise is waiting. */
  doExercise?(): void;
  footnote?: ReactNode;
}

/** A page's text beside the stage. On a narrow screen the stage goes between question and answer. */
export function LessonGuide(props: GuideProps): ReactElement {
  const { scene, visit, index, telling, busy, question, start, turnTo, onMove } = props;
  const { before, after } = telling;
  const t = useT();
  const words = useWords();
  const language = useLanguage((state) => state.language);
  const page = scene.pages[index];
  const astray = unmetBefore(page, before, language).length > 0;
  const [guesses, setGuesses] = useVisit(visit, 'guesses');
  const [warnedAt, setWarnedAt] = useState<number>();
  const { heading, stage, findings } = useAttention(index, busy, after !== undefined);

  const last = index + 1 === scene.pages.length;
  if (last && after) visit.result = after;

  const next = (): void => (after && !last ? turnTo(index + 1) : onMove(1));
  const skips = astray || !start;
  const forward = (): void => (after || skips ? next() : start());
  const back = (): void => (index > 0 ? turnTo(index - 1) : onMove(-1));
  // A key never skips an exercise, because the pages after it need it done.
  const doExercise = astray ? undefined : props.doExercise;
  const warned = doExercise && warnedAt === index;
  usePageKeys(warned ? doExercise : doExercise ? () => setWarnedAt(index) : forward, back);

  const guess = (choice: number): void => {
    setGuesses({ ...guesses, [index]: choice });
    start?.();
  };
  const label = (): string => {
    if (after) return t('Next', '下一页');
    if (skips) return t('Skip this part', '跳过这部分');
    if (busy) return t('Running…', '运行中…');
    return page.predict ? t('Just show me', '直接看结果') : t('Run it', '运行');
  };
  const moves = index === 0 || page.until || page.predict || page.try;
  const urged = after || !(skips || page.predict || busy);
  return (
    <div className="relative flex min-h-0 grow flex-col bg-surface [overflow-anchor:none] max-lg:scroll-pb-16 max-lg:overflow-y-auto lg:grid lg:grid-cols-[minmax(0,25rem)_minmax(0,1fr)] lg:grid-rows-[minmax(0,1fr)_auto]">
      <div className="text-[0.9375rem] leading-relaxed max-lg:contents lg:relative lg:flex lg:flex-col lg:overflow-y-auto">
        <div key={index} className="flex shrink-0 animate-rise flex-col gap-3 px-5 py-4">
          {question && index === 0 && (
            <p className="border-l-3 border-accent pl-3 leading-snug font-medium text-accent">
              {words(question)}
            </p>
          )}
          <h2
            ref={heading}
            tabIndex={-1}
            className="scroll-mt-40 text-xl leading-tight font-semibold tracking-tight outline-none"
          >
            {words(page.title)}
          </h2>
          {astray ? (
            <Notice tone="warn" title={t('This run went its own way.', '这次运行走了另一条路。')}>
              {t(
                'It does not have what this page is about. Explore it, start this part again, or go on.',
                '它没有出现这一页要讲的情形。你可以自己探索、重来这部分，或者继续。',
              )}
            </Notice>
          ) : (
            <Paragraphs text={page.say} facts={before} />
          )}
          {page.predict && !astray && (
            <PredictionCard
              prediction={page.predict}
              telling={telling}
              guess={guesses[index]}
              onGuess={guess}
            />
          )}
          {!astray && props.exercise}
          {warned && (
            <Notice tone="user">
              {t(
                'It is your turn. Press the key again to have it done for you.',
                '轮到你了。再按一次这个键，就替你完成。',
              )}
            </Notice>
          )}
          {props.language !== language && (
            <p className="text-xs text-muted">
              {t(
                'This run began in Chinese. Start this part again to have it in English.',
                '这次运行是用英文开始的。重来这部分即可换成中文。',
              )}
            </p>
          )}
        </div>
        <div
          ref={findings}
          aria-live="polite"
          className={clsx('shrink-0 px-5 not-empty:pb-4', moves && 'order-2 max-lg:not-empty:pt-4')}
        >
          {after && <Findings key={index} page={page} facts={after} />}
        </div>
        {props.footnote && (
          <div className="order-2 mt-auto shrink-0 px-5 py-1.5">{props.footnote}</div>
        )}
      </div>
      <div className="sticky bottom-0 z-20 order-3 mt-auto flex shrink-0 items-center gap-1 border-t border-line bg-surface px-3 py-2 lg:col-start-1 lg:row-start-2">
        <IconButton
          icon={ArrowLeft}
          label={t('Back', '上一页')}
          disabled={index === 0 && Boolean(question)}
          data-repeats
          onClick={back}
        />
        <IconButton
          icon={RotateCcw}
          label={t('Start this part again', '重来这部分')}
          onClick={() => onMove(0)}
        />
        <span className="grow pl-1 text-xs text-muted tabular-nums">
          {scene.pages.length > 1 && `${index + 1} / ${scene.pages.length}`}
        </span>
        <Button
          variant={urged ? 'primary' : 'secondary'}
          icon={after || skips ? ArrowRight : Play}
          onClick={forward}
        >
          {label()}
        </Button>
      </div>
      <div
        ref={stage}
        className="order-1 flex min-h-0 min-w-0 shrink-0 flex-col border-line max-lg:border-y lg:col-start-2 lg:row-span-2 lg:row-start-1 lg:border-l"
      >
        {props.stage}
      </div>
    </div>
  );
}

/** Takes the eye, and a screen reader, to a new page, then to the run, then to what it showed. */
function useAttention(
  index: number,
  busy: boolean,
  found: boolean,
): Record<'heading' | 'stage' | 'findings', RefObject<HTMLDivElement | null>> {
  const heading = useRef<HTMLHeadingElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const findings = useRef<HTMLDivElement>(null);
  const readAt = useRef<number>(null);
  // Before the paint: any later, it could take the focus from a control that someone has reached.
  useLayoutEffect(() => {
    if (readAt.current !== index) {
      readAt.current = index;
      heading.current?.focus({ preventScroll: true });
      heading.current?.scrollIntoView({ block: 'nearest' });
    } else if (found || busy) {
      const calm = matchMedia('(prefers-reduced-motion: reduce)').matches;
      const target = found ? findings : stage;
      target.current?.scrollIntoView({ block: 'nearest', behavior: calm ? 'auto' : 'smooth' });
    }
  }, [index, busy, found]);
  return { heading, stage, findings };
}
