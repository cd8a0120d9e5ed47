import type { ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { CandidateChip, plainAnswer, verdictName } from './candidate';
import type { SentenceRange } from './cards';
import { MoveBar } from './move-bar';
import { placeOf, type Shown } from './shown';
import type { HeldAnswer } from './held-answers';

/** Of more changes of mind than this, those too short to press are left to the text. */
const MOST_PARTS = 120;
/** How short that is, as a share of the text. Each new sentence moves every part, so fewer are drawn then. */
const NARROWEST = { stored: 1 / 500, streaming: 1 / 100 };

interface AnswerStripProps {
  shown: Shown;
  held: readonly HeldAnswer[];
  /** The sentences that the text is scrolled to. */
  inView: SentenceRange | null;
  selected: number | null;
  onSelect(node: number): void;
}

/** The answer that the model held at each sentence, over a band of its moves. */
export function AnswerStrip(props: AnswerStripProps): ReactElement {
  const { shown, held, inView, selected, onSelect } = props;
  const { trace, born } = shown;
  const t = useT();
  const count = Math.max(1, trace.sentences.length);
  const share = (sentences: number): string => `${(sentences / count) * 100}%`;
  const across = ({ from, to }: SentenceRange): { left: string; width: string } => {
    const start = Math.max(0, from);
    return { left: share(start), width: share(Math.min(count, to) - start) };
  };
  const narrowest = count * NARROWEST[shown.streaming ? 'streaming' : 'stored'];
  const parts = held.filter(
    ({ from, to, node }, i) =>
      held.length <= MOST_PARTS ||
      to - from >= narrowest ||
      node === trace.firstRight ||
      i === held.length - 1,
  );
  const goTo = (place: number): void => {
    const sentence = trace.sentences[Math.max(0, Math.min(born - 1, place))];
    if (sentence && born > 0) onSelect(sentence.node);
  };
  const at = placeOf(shown, selected);
  const place = Math.max(0, Math.min(born - 1, at ?? inView?.from ?? 0));
  return (
    <div role="group" aria-label={t('Candidate answers', '候选答案')} className="relative">
      <div className="relative h-6 text-[0.8125rem]">
        <p
          className="absolute inset-y-0 truncate text-xs leading-6 text-muted"
          style={across({ from: 0, to: held[0]?.from ?? count })}
        >
          {(held[0]?.from ?? count) > count / 7 && t('No answer yet', '还没有答案')}
        </p>
        {parts.map((part) => {
          const [answer, verdict] = [plainAnswer(part.answer), t(verdictName(part.right))];
          const name = t(
            `${answer}, ${verdict}, from sentence ${part.from + 1}`,
            `${answer}，${verdict}，自第 ${part.from + 1} 句起`,
          );
          return (
            <button
              key={part.node}
              type="button"
              title={name}
              aria-label={name}
              className="@container absolute inset-y-0 flex min-w-1 cursor-pointer overflow-hidden pr-px hover:brightness-95"
              style={across(part)}
              onClick={() => onSelect(part.node)}
            >
              <CandidateChip
                {...part}
                className="grow rounded-l-none! border-l-2 border-current @max-[2.75rem]:px-0.5 @max-[2.75rem]:*:last:hidden @max-[1rem]:*:hidden"
              />
            </button>
          );
        })}
      </div>
      <div className="relative -mb-1 py-1">
        <MoveBar shown={shown} />
        <input
          type="range"
          aria-label={t('Place in the text', '在全文中的位置')}
          aria-valuetext={t(
            `Sentence ${place + 1} of ${born}`,
            `第 ${place + 1} 句，共 ${born} 句`,
          )}
          min={0}
          max={count - 1}
          value={place}
          disabled={born === 0}
          className="place-slider absolute inset-0 z-10 size-full cursor-pointer"
          onChange={({ target }) => goTo(target.valueAsNumber)}
        />
        {inView && born > 0 && (
          <span
            className="absolute inset-y-0.5 min-w-1 rounded-sm border-[1.5px] border-ink/70"
            style={across(inView)}
          />
        )}
        {at !== undefined && at >= 0 && at < born && (
          <span className="absolute inset-y-0 w-0.5 bg-accent" style={{ left: share(at + 0.5) }} />
        )}
      </div>
    </div>
  );
}
