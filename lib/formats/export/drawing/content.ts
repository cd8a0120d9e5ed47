import { formatScore, isEdited, scoreOf, statusOf, type Thought } from '@/lib/core';
import { hasProse } from '@/lib/core/markup';
import { asidesOf, textOf, VERDICTS } from '../annotations';
import { isHighlighted, parentsIn, type Figure } from '../figure';
import { countsOf } from '../fold';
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
export interface Sheet {
  figure: Figure;
  type: Typography;
  onPaper: boolean;
  asideSize: number;
  padding: { x: number; y: number };
}

export function sheetOf(figure: Figure, type: Typography): Sheet {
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

export function contentsOf(sheet: Sheet): Content[] {
  const { figure, type, asideSize } = sheet;
  const parents = parentsIn(figure);
  const indexOf = new Map(figure.thoughts.map(({ id }, index) => [id, index]));
  const thoughts = figure.thoughts.map((thought, index) => ({
    index,
    parents: (parents.get(thought.id) ?? []).map((id) => indexOf.get(id)!),
    ...thoughtContent(sheet, thought),
  }));
  const font = { size: asideSize, fill: COLOURS.muted };
  const counts = countsOf(figure).map(({ parent, parts }, i) => ({
    index: thoughts.length + i,
    parents: [indexOf.get(parent)!],
    words: parts.map((part, at) => wordOf(at < parts.length - 1 ? `${part}, ` : part, font, type)),
    asides: [],
    foot: [],
  }));
  return [...thoughts, ...counts];
}

function thoughtContent(sheet: Sheet, thought: Thought): Omit<Content, 'index' | 'parents'> {
  const { figure, type, onPaper, asideSize } = sheet;
  const status = statusOf(thought);
  const isDark = status === 'solved';
  const fill = !isDark && isHighlighted(figure, thought.id) ? COLOURS.ink : LOOKS[status].text;
  const font = { size: TEXT_SIZE, fill };
  const asideFill = isDark ? fill : isEdited(thought) ? COLOURS.user : COLOURS.muted;
  const asideFont = { size: asideSize, fill: asideFill };
  const { heading, answer, right } = figure.passages?.get(thought.id) ?? {};
  const text = textOf(figure, thought);
  const most = (figure.options.lines ?? Infinity) * LONGEST_LINE;
  const words =
    hasProse(figure.tree, thought) && !thought.recorded?.trials
      ? proseWords(text.length > most ? opening(text, most) : text, font, type, onPaper)
      : literalWords(text.slice(0, most), font, type);
  const verdictFont = (right?: boolean | null): Word['font'] =>
    isDark || typeof right !== 'boolean'
      ? asideFont
      : { ...asideFont, fill: right ? COLOURS.right : COLOURS.wrong };
  const verdicts = Object.values(VERDICTS).map(figure.t);
  const asides = [
    ...(answer ? [proseWords(answer, verdictFont(right), type, false)] : []),
    ...asidesOf(figure, thought).map((aside) =>
      literalWords(
        aside,
        verdictFont(verdicts.includes(aside) ? thought.final?.right : null),
        type,
      ),
    ),
  ];
  const between = wordOf(' · ', asideFont, type);
  const share = scoreOf(thought);
  const head = heading ? `${heading}${onPaper ? '  ' : LINE_BREAK}` : '';
  // Where trials are merged, a branch opens with the tool that sets it apart.
  const [tool, ...rest] = thought.recorded?.trials && /^[\w.-]+( ?\(| →|$)/.test(text) ? words : [];
  const bold = { ...font, bold: true };
  return {
    thought,
    words: tool
      ? [wordOf(tool.text, bold, type), ...rest]
      : [...literalWords(head, bold, type), ...words],
    asides: asides.flatMap((aside, i) => (i === 0 ? aside : [between, ...aside])),
    score:
      share === null
        ? undefined
        : { share, label: wordOf(formatScore(share), { ...asideFont, fill }, type) },
    foot: [],
  };
}
