import { isEdited, say, statusOf, type Phrase, type Thought } from '@/lib/core';
import { plainTextOf, statusLine } from './annotations';
import { captionOf } from './caption';
import type { Exporter } from './exporter';
import { isWinningLink, runsDown, type Figure, type FigureLink } from './figure';
import { foldedCounts } from './fold';
import { legendInWords } from './legend';
import { COLOURS, DASH_ARRAYS, LOOKS } from './looks';
import { firstLines, printable, wrap } from './wrap';

/** Mermaid's defaults, which a diagram cannot raise for itself. */
const MAX_EDGES = 500;
const MAX_TEXT_SIZE = 50_000;
/** About where Mermaid breaks a line. */
const LINE_EMS = 14;

export const mermaid: Exporter = {
  id: 'mermaid',
  title: say('Mermaid', 'Mermaid'),
  summary: say('A flowchart to paste into Markdown.', '可粘贴到 Markdown 中的流程图。'),
  extension: 'mmd',
  contentType: 'text/plain; charset=utf-8',
  shows: 'diagram',
  write(figure) {
    const edges = [
      ...figure.links.map((link) => edgeOf(figure, link)),
      ...foldedCounts(figure).map(
        ({ parent, parts }) => `n${parent} --- c${parent}[${quote(parts.join(', '))}]:::note`,
      ),
      ...figure.backtracks.map(
        ({ from, to }) => `n${from} -. "${figure.t(say('backtrack', '回溯'))}" .-> n${to}`,
      ),
    ];
    const lines = [
      ...figure.thoughts.map((thought) => nodeOf(figure, thought)),
      ...edges,
      ...styles(figure),
      captionNode(figure),
    ];
    const body = `flowchart ${runsDown(figure) ? 'TB' : 'LR'}\n  ${lines.join('\n  ')}\n`;
    if (edges.length <= MAX_EDGES && body.length <= MAX_TEXT_SIZE) return { body };
    const advice = overLimits(edges.length, body.length);
    return { body: `${body}  %% ${figure.t(advice)}\n`, notes: [advice] };
  },
};

function nodeOf(figure: Figure, thought: Thought): string {
  const summary = statusLine(figure, thought);
  const { lines } = figure.options;
  const whole = plainTextOf(figure, thought);
  const text = lines ? firstLines(wrap(whole, LINE_EMS), lines).join('\n') : whole;
  const label = quote(summary ? `${text}\n${summary}` : text);
  const shape = isEdited(thought) ? `[[${label}]]` : `(${label})`;
  return `n${thought.id}${shape}:::${statusOf(thought)}`;
}

function edgeOf(figure: Figure, link: FigureLink): string {
  const arrow = link.kind === 'ref' ? '-.-o' : isWinningLink(figure, link) ? '==>' : '-->';
  return `n${link.from} ${arrow} n${link.to}`;
}

function styles({ thoughts, winning, options: { highlight = [] } }: Figure): string[] {
  const statuses = [...new Set(thoughts.map(statusOf))].map((status) => {
    const { fill, border, text, dashes } = LOOKS[status];
    const dashing = dashes ? `,stroke-dasharray:${DASH_ARRAYS[dashes]}` : '';
    return `classDef ${status} fill:${fill},stroke:${border},color:${text}${dashing}`;
  });
  const path = [
    `classDef winning stroke:${COLOURS.ink},stroke-width:2.5px`,
    `class ${[...winning].map((id) => `n${id}`).join(',')} winning`,
  ];
  const marked = [
    `classDef highlight fill:${COLOURS.highlightWash},color:${COLOURS.ink}`,
    `class ${highlight.map((id) => `n${id}`).join(',')} highlight`,
  ];
  return [
    ...statuses,
    ...(winning.size > 0 ? path : []),
    ...(highlight.length > 0 ? marked : []),
    'classDef note fill:none,stroke:none,text-align:left',
  ];
}

function captionNode(figure: Figure): string {
  const lines = [figure.log.name, ...captionOf(figure), ...legendInWords(figure)];
  return `caption[${quote(lines.join('\n'))}]:::note`;
}

/** What Mermaid would read as its own syntax, such as "direction LR", or as HTML, Markdown or maths. */
const SPECIAL =
  /["#&<>`\\$%~]|[*_](?! )|(?<! )[*_]|:(?! )|\](?=[(:])|^[-+=]|(?<=^\d{1,9})[.)](?= )|^ |(?<=direction)\s/gi;

/** Mermaid looks for icons, maths, "\n" and its own placeholders after it has read the codes. */
const INSIDE_A_SIGN = /(?<=:)(?=fa-)|(?<=\$)(?=\$)|(?<=\\)(?=n)|(?<=ﬂ)(?=°)|(?<=¶)(?=ß)/g;
const WORD_JOINER = '\u2060';

function quote(text: string): string {
  const lines = printable(text)
    .replace(INSIDE_A_SIGN, WORD_JOINER)
    .split('\n')
    .map((line) => line.replace(SPECIAL, codeOf));
  return `"${lines.join('<br>')}"`;
}

function codeOf(character: string): string {
  return character === '"' ? '#quot;' : `#${character.charCodeAt(0)};`;
}

function overLimits(edges: number, size: number): Phrase {
  return say(
    `This chart has ${edges} edges and ${size} characters, and by default Mermaid draws at most ${MAX_EDGES} and ${MAX_TEXT_SIZE}. Raise maxEdges and maxTextSize where it is drawn, or export the winning path, SVG or DOT.`,
    `此图有 ${edges} 条边、${size} 个字符，而 Mermaid 默认最多绘制 ${MAX_EDGES} 条边、${MAX_TEXT_SIZE} 个字符。请在渲染端调高 maxEdges 和 maxTextSize，或改为导出获胜路径、SVG 或 DOT。`,
  );
}
