import { isEdited, isLive, say, statusOf, type Backtrack, type Thought } from '@/lib/core';
import { plainTextOf, statusLine } from './annotations';
import { captionOf } from './caption';
import type { Exporter } from './exporter';
import { isHighlighted, isWinningLink, runsDown, type Figure, type FigureLink } from './figure';
import { foldedCounts, type Count } from './fold';
import { legendInWords } from './legend';
import { COLOURS, LOOKS } from './looks';
import { COLUMN_CM, PAGE_CM } from './paper';
import { firstLines, measureFor, wrap } from './wrap';

const FONT = 'Helvetica';
const CAPTION_EMS = 46;
/** Graphviz stops at 16,384 bytes in one quoted string, and joins strings with "+". */
const STRING_PIECE = 4000;

type Attributes = Record<string, string | number | false | undefined>;

export const dot: Exporter = {
  id: 'dot',
  title: say('DOT', 'DOT'),
  summary: say('For Graphviz to lay out.', '供 Graphviz 排版。'),
  extension: 'dot',
  contentType: 'text/vnd.graphviz; charset=utf-8',
  shows: 'diagram',
  write(figure) {
    const measure = Math.max(24, measureFor(figure.thoughts.map(({ text }) => text)));
    const closed = new Set(figure.thoughts.filter((it) => !isLive(it)).map(({ id }) => id));
    const statements = [
      ...defaults(figure),
      ...figure.thoughts.map((thought) => nodeOf(figure, thought, measure)),
      ...figure.links.map((link) => edgeOf(figure, link, closed.has(link.to))),
      ...foldedCounts(figure).flatMap(countOf),
      ...figure.backtracks.map(backtrackOf),
    ];
    return { body: `digraph thoughts {\n  ${statements.join(';\n  ')};\n}\n` };
  },
};

/** The caption and the legend are the graph's label, so that every node is a thought or a count. */
function defaults(figure: Figure): string[] {
  const paragraphs = ['', figure.log.name, ...captionOf(figure), '', ...legendInWords(figure)];
  const lines = paragraphs.flatMap((paragraph) => wrap(paragraph, CAPTION_EMS));
  const text = { fontname: FONT, fontsize: 11 };
  const { columns } = figure.options;
  return [
    statement('graph', {
      ...text,
      rankdir: runsDown(figure) ? 'TB' : 'LR',
      size: columns && [COLUMN_CM[columns], PAGE_CM].map((cm) => (cm / 2.54).toFixed(2)).join(),
      nodesep: 0.12,
      ranksep: runsDown(figure) ? 0.25 : 0.6,
      pad: 0.25,
      labelloc: 'b',
      labeljust: 'l',
      label: labelOf(lines),
    }),
    statement('node', { ...text, shape: 'box', height: 0.3, margin: '0.14,0.06', penwidth: 0.8 }),
    statement('edge', { ...text, color: COLOURS.muted, arrowsize: 0.5, penwidth: 0.8 }),
  ];
}

function nodeOf(figure: Figure, thought: Thought, measure: number): string {
  const status = statusOf(thought);
  const { fill, border, text, dashes } = LOOKS[status];
  const summary = statusLine(figure, thought);
  const wins = figure.winning.has(thought.id);
  const edited = isEdited(thought);
  const marked = isHighlighted(figure, thought.id);
  const lines = firstLines(wrap(plainTextOf(figure, thought), measure), figure.options.lines);
  return statement(`n${thought.id}`, {
    label: labelOf([...lines, ...(summary ? [summary] : [])]),
    class: [status, wins && 'winning', marked && 'highlight'].filter(Boolean).join(' '),
    style: dashes ? `rounded,filled,${dashes}` : 'rounded,filled',
    fillcolor: marked ? COLOURS.highlightWash : fill,
    color: edited ? COLOURS.user : wins ? COLOURS.ink : border,
    fontcolor: marked ? COLOURS.ink : text,
    penwidth: wins && 2,
    peripheries: edited && 2,
  });
}

function countOf({ parent, parts }: Count): string[] {
  const look = { class: 'count', shape: 'plain', fontcolor: COLOURS.muted };
  return [
    statement(`c${parent}`, { label: labelOf([parts.join(', ')]), ...look }),
    statement(`n${parent} -> c${parent}`, { color: COLOURS.faint }),
  ];
}

function edgeOf(figure: Figure, link: FigureLink, closed: boolean): string {
  const ends = `n${link.from} -> n${link.to}`;
  if (link.kind === 'ref') {
    return statement(ends, {
      class: 'ref',
      style: 'dotted',
      arrowhead: 'odot',
      constraint: 'false',
    });
  }
  if (isWinningLink(figure, link)) {
    return statement(ends, { class: 'winning', color: COLOURS.ink, penwidth: 2, weight: 4 });
  }
  return statement(ends, { color: closed && COLOURS.faint });
}

function backtrackOf({ from, to, by }: Backtrack): string {
  return statement(`n${from} -> n${to}`, {
    class: 'backtrack',
    style: 'dashed',
    color: by === 'user' ? COLOURS.user : COLOURS.backtrack,
    arrowhead: 'vee',
    arrowsize: 0.8,
    constraint: 'false',
  });
}

function statement(subject: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== false && value !== undefined)
    .map(([name, value]) => `${name}=${typeof value === 'number' ? value : `"${value}"`}`);
  return pairs.length > 0 ? `${subject} [${pairs.join(', ')}]` : subject;
}

/** The inside of a quoted label. A line or two are centred, and a longer text is set flush left. */
function labelOf(lines: string[]): string {
  const escaped = lines.map((line) =>
    line.replaceAll('\\', '\\\\').replaceAll('"', '\\"').replaceAll('&', '&amp;'),
  );
  if (lines.length <= 2) return escaped.join('\\n');
  let length = 0;
  const ended = escaped.map((line) => {
    length += line.length + 2;
    if (length < STRING_PIECE) return `${line}\\l`;
    length = 0;
    return `${line}\\l" + "`;
  });
  return ended.join('');
}
