import { formatScore, isEdited, scoreOf, statusOf, type Thought } from '@/lib/core';
import { hasProse } from '@/lib/core/markup';
import { headingOf } from '@/lib/layout';
import { asidesOf, textOf, VERDICTS } from '../annotations';
import { isHighlighted, parentsIn, type Figure } from '../figure';
import { foldedCounts } from '../fold';
import { COLOURS, LOOKS } from '../looks';
import { opening } from '../opening';
import type { Typography } from './typography';
import { LINE_BREAK, literalWords, proseWords, wordOf, type Word } from './words';

export const TEXT_SIZE = 12;
/** More characters than the widest card has on a line. */
const LONGEST_LINE = 160;

/** On paper, all text has the one size that is still allowed, and the gaps are narrow. */
const STYLES = {
  screen: { asideSize: 10, padding: { x: 9, y: 5 } },
  paper: { asideSize: TEXT_SIZE, padding: { x: 4, y: 3 } },
};

/** What every part of one drawing needs. */
export interface DrawingContext {
  figure: Figure;
  type: Typography;
  onPaper: boolean;
  asideSize: number;
  padding: { x: number; y: number };
}

export function sheetOf(figure: Figure, type: Typography): DrawingContext {
  const onPaper = figure.options.columns !== undefined;
  return { figure, type, onPaper, ...STYLES[onPaper ? 'paper' : 'screen'] };
}

/** What a card says, before it has a width. A card with no thought is a count. */
export interface Content {
  /** Its place in the list of all cards, where parents come first. */
  index: number;
  parents: number[];
  thought?: Thought;
  words: Word[];
  asides: Word[];
  score?: { share: number; label: Word };
  /** The count of its folded children, where that has no card of its own. */
  foot: Word[];
}

export function contentsOf(sheet: DrawingContext): Content[] {
  const { figure, type, asideSize } = sheet;
  const parents = parentsIn(figure);
  const indexOf = new Map(figure.thoughts.map(({ id }, index) => [id, index]));
  const thoughts = figure.thoughts.map((thought, index) => ({
    index,
    parents: (parents.get(thought.id) ?? []).map((id) => indexOf.get(id)!),
    ...thoughtContent(sheet, thought),
  }));
  const font = { size: asideSize, fill: COLOURS.muted };
  const counts = foldedCounts(figure).map(({ parent, parts }, i) => ({
    index: thoughts.length + i,
    parents: [indexOf.get(parent)!],
    words: parts.map((part, at) => wordOf(at < parts.length - 1 ? `${part}, ` : part, font, type)),
    asides: [],
    foot: [],
  }));
  return [...thoughts, ...counts];
}

function thoughtContent(
  sheet: DrawingContext,
  thought: Thought,
): Omit<Content, 'index' | 'parents'> {
  const { figure, type, onPaper, asideSize } = sheet;
  const status = statusOf(thought);
  const isDark = status === 'solved';
  const fill = !isDark && isHighlighted(figure, thought.id) ? COLOURS.ink : LOOKS[status].text;
  const font = { size: TEXT_SIZE, fill };
  const passage = figure.passages?.get(thought.id);
  const text = textOf(figure, thought);
  const most = (figure.options.lines ?? Infinity) * LONGEST_LINE;
  const words =
    hasProse(figure.tree, thought) && !thought.recorded?.trials
      ? proseWords(text.length > most ? opening(text, most) : text, font, type, onPaper)
      : literalWords(text.slice(0, most), font, type);
  const bold = { ...font, bold: true };
  const speaks = onPaper && (thought.speaker ?? thought.tool) !== undefined;
  const heading = speaks ? figure.t(headingOf({ ...thought, tool: undefined })) : passage?.heading;
  const head = heading ? `${heading}${onPaper ? '  ' : LINE_BREAK}` : '';
  // Where trials are merged, a branch opens with the tool that sets it apart.
  const opensWithTool = thought.recorded?.trials && /^[\w.-]+( ?\(| →|$)/.test(text);
  const share = scoreOf(thought);
  return {
    thought,
    words: opensWithTool
      ? [wordOf(words[0].text, bold, type), ...words.slice(1)]
      : [...literalWords(head, bold, type), ...words],
    asides: asideWords(sheet, thought, asidesOf(figure, thought).slice(speaks ? 1 : 0)),
    score:
      share === null
        ? undefined
        : { share, label: wordOf(formatScore(share), { size: asideSize, fill }, type) },
    foot: [],
  };
}

/** Right and wrong have their colours, and a short aside is not broken. */
function asideWords(
  { figure, type, asideSize: size }: DrawingContext,
  thought: Thought,
  asides: string[],
): Word[] {
  const isDark = statusOf(thought) === 'solved';
  const usual = isDark ? COLOURS.paper : isEdited(thought) ? COLOURS.user : COLOURS.muted;
  const plain = { size, fill: usual };
  const fontFor = (right?: boolean | null): Word['font'] =>
    isDark || typeof right !== 'boolean'
      ? plain
      : { size, fill: COLOURS[right ? 'right' : 'wrong'] };
  const { answer, right } = figure.passages?.get(thought.id) ?? {};
  const verdicts = Object.values(VERDICTS).map(figure.t);
  const parts = asides.map((aside): Word[] => {
    const words = literalWords(
      aside,
      verdicts.includes(aside) ? fontFor(thought.final?.right) : plain,
      type,
    );
    return words.map((word, i) => ({ ...word, holds: aside.length < 20 && i < words.length - 1 }));
  });
  if (answer) parts.unshift(proseWords(answer, fontFor(right), type, false));
  return parts.flatMap((words, i) => (i === 0 ? words : [wordOf(' · ', plain, type), ...words]));
}

/** A count that is all there is under a thought goes on that thought's card. */
export function withLoneCountsInline({ type }: DrawingContext, all: Content[]): Content[] {
  const contents = all.filter(({ thought }) => thought);
  const branching = new Set(contents.flatMap(({ parents }) => parents));
  for (const count of all.filter(({ thought }) => !thought)) {
    const parent = contents[count.parents[0]];
    if (branching.has(parent.index)) contents.push({ ...count, index: contents.length });
    else {
      const between = parent.asides.length > 0 ? [wordOf(' · ', count.words[0].font, type)] : [];
      const words = statusOf(parent.thought!) === 'solved' ? count.words.map(onDark) : count.words;
      contents[parent.index] = { ...parent, asides: [...parent.asides, ...between, ...words] };
    }
  }
  return contents;
}

function onDark(word: Word): Word {
  return { ...word, font: { ...word.font, fill: COLOURS.paper } };
}
