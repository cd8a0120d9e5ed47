import {
  formatScore,
  idsOf,
  joinPhrases,
  say,
  type MarkGroup,
  type Phrase,
  type Thought,
} from '@/lib/core';

/** What the log kept and dropped of one level, and the sentence that says so. */
export function describeCut(
  kept: Thought[],
  dropped: Thought[],
): { why: Phrase; marks: MarkGroup[] } {
  const scoreOf = ({ judgement }: Thought): number => judgement?.score ?? NaN;
  const line = kept.reduce((least, it) => Math.min(least, scoreOf(it)), Infinity);
  const tied = dropped.filter((it) => scoreOf(it) === line);
  const below = dropped.filter((it) => scoreOf(it) < line);
  const others = dropped.filter((it) => !(scoreOf(it) <= line));
  const illegal = kept.filter(({ ruling }) => ruling === 'illegal').length;
  const total = kept.length + dropped.length;
  const cut = formatScore(line);

  const summary = say(
    `The log kept ${kept.length} of ${total}.`,
    `日志保留了 ${total} 个中的 ${kept.length} 个。`,
  );
  const sentences = [
    summary,
    tied.length + below.length > 0 &&
      kept.length > 0 &&
      say(`The cut was ${cut}.`, `分数线是 ${cut}。`),
    tied.length > 0 && say(`${tied.length} lost a tie.`, `${tied.length} 个因平分落选。`),
    illegal > 0 &&
      say(
        `Illegal lines took ${illegal} of the places.`,
        `其中 ${illegal} 个名额被不合规则的行占去。`,
      ),
  ];
  const onOrder = say(
    `It tied with the cut at ${cut}, and came later in the log.`,
    `它与分数线 ${cut} 持平，因在日志中顺序靠后而落选。`,
  );
  const tooLow = say(`It scored below the cut of ${cut}.`, `它低于分数线 ${cut}。`);
  const marks: MarkGroup[] = [
    { nodes: idsOf(kept), mark: 'open', cause: 'chosen', why: KEPT },
    { nodes: idsOf(tied), mark: 'pruned', cause: 'tie', why: onOrder },
    { nodes: idsOf(below), mark: 'pruned', cause: 'cut', why: kept.length > 0 ? tooLow : DROPPED },
    { nodes: idsOf(others), mark: 'pruned', cause: 'cut', why: DROPPED },
  ];
  return {
    why: joinPhrases(...sentences.filter((sentence) => sentence !== false)),
    marks: marks.filter(({ nodes }) => nodes.length > 0),
  };
}

const KEPT = say('The log kept it.', '日志保留了它。');
const DROPPED = say('The log did not keep it.', '日志没有保留它。');
