import { asFormula, hasProse } from '@/lib/core/markup';
import { captionOf } from '../caption';
import { KEY_NAMES, legendOf, type LegendKey } from '../legend';
import { COLOURS } from '../looks';
import { TEXT_SIZE, type DrawingContext } from './content';
import { breakLines, drawLines, heightOf } from './lines';
import { placed, type Shape } from './shapes';
import { editMark, frame, highlighted, icon, drawLine, scoreBar } from './symbols';
import { literalWords, proseWords } from './words';

const SCREEN_SIZE = 11;
const ROW_HEIGHT = 18;
const SAMPLE = { width: 26, height: 11, gap: 5 };
const ENTRY_GAP = 12;
const LONGEST_LINE = 820;

interface Block {
  shapes: Shape[];
  height: number;
}

/** The legend and the caption, under a rule of the given width. */
export function drawFooter(sheet: DrawingContext, width: number): Block {
  const size = sheet.onPaper ? TEXT_SIZE : SCREEN_SIZE;
  const legend = drawLegend(sheet, width, size);
  const caption = drawCaption(sheet, Math.min(width, LONGEST_LINE), size);
  if (legend.height + caption.height === 0) return { shapes: [], height: 0 };
  return {
    shapes: [
      { kind: 'path', d: `M0 12H${width}`, stroke: COLOURS.faint },
      placed(0, 20, legend.shapes, { class: 'legend' }),
      placed(0, 18 + legend.height, caption.shapes, { class: 'caption' }),
    ],
    height: 18 + legend.height + caption.height,
  };
}

function drawLegend({ figure, type }: DrawingContext, width: number, size: number): Block {
  let [x, y] = [0, 0];
  const shapes = legendOf(figure).map((key) => {
    const text = figure.t(KEY_NAMES[key]);
    const indent = SAMPLE.width + SAMPLE.gap;
    const length = indent + type.measure(text) * size;
    if (x > 0 && x + length > width) [x, y] = [0, y + ROW_HEIGHT];
    const name: Shape = { kind: 'text', text, x: indent, y: 9.8, size, fill: COLOURS.ink };
    const entry = placed(x, y, [...sampleOf(key), name]);
    x += length + ENTRY_GAP;
    return entry;
  });
  return { shapes, height: shapes.length > 0 ? y + ROW_HEIGHT : 0 };
}

function sampleOf(key: LegendKey): Shape[] {
  const { width, height } = SAMPLE;
  const y = height / 2;
  const tip = { x: width, y, dx: 1, dy: 0 };
  switch (key) {
    case 'score':
      return scoreBar(0.7, 0, y - 1);
    case 'user':
      return [editMark(width - 7, y)];
    case 'highlight':
      return [placed(3, 2, highlighted(frame('open', width - 6, height - 4)))];
    case 'count':
      return [
        { kind: 'rect', x: 0, y: 0, width, height, radius: 5, fill: COLOURS.wash },
        { kind: 'path', d: `M10 ${y}h6m-3 -3v6`, stroke: COLOURS.muted },
      ];
    case 'merge':
      return drawLine('live', {
        d: `M0 0C12 0 12 ${y} ${width} ${y}C12 ${y} 12 ${height} 0 ${height}`,
        tip,
      });
    case 'winning':
    case 'ref':
    case 'backtrack':
      return drawLine(key, { d: `M0 ${y}H${width}`, tip });
    default:
      return [frame(key, width, height), ...icon(key, width / 2, y)];
  }
}

/** On paper the sentences run on, and the title is left to the paper's own caption. */
function drawCaption(
  { figure, type, onPaper }: DrawingContext,
  width: number,
  size: number,
): Block {
  const { tree, log, language, options } = figure;
  const isProse = hasProse(tree, tree.thoughts[0]);
  const sentences = captionOf(figure, isProse ? asFormula : undefined);
  const text = sentences.join(!onPaper ? '\n' : language === 'zh' ? '' : ' ');
  const font = { size, fill: COLOURS.muted };
  const name = onPaper || options.caption === 'brief' ? '' : log.name;
  const lines = [
    literalWords(name, { size: size + 1, fill: COLOURS.ink, bold: true }, type),
    isProse ? proseWords(text, font, type, false) : literalWords(text, font, type),
  ].flatMap((words) => breakLines(words, width, type));
  return { shapes: drawLines(lines, 0, 0), height: heightOf(lines) };
}
