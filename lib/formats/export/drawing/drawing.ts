import { isAgentRun, isLive } from '@/lib/core';
import { hasThinking } from '@/lib/thinking';
import { isWinningLink, runsDown, type Figure } from '../figure';
import { COLUMN_CM, POINTS_PER_CM } from '../paper';
import { placeAcross } from './across';
import { drawCard } from './card';
import { contentsOf, sheetOf, type Content, type DrawingContext } from './content';
import { drawFooter } from './footer';
import { placeAsOutline } from './outline';
import type { Jump, Placement } from './placement';
import { placeInRows } from './rows';
import { placed, type Shape } from './shapes';
import { drawLine, LINES, type LineKind } from './symbols';
import type { Typography } from './typography';

/** Points to a unit: a pixel's on a screen, and on paper what makes the text 7.2 pt. */
const POINTS = { screen: 0.75, paper: 0.6 };
const MARGINS = { screen: 24, paper: 3.5 };
const LEAST_WIDTH = 460;
/** Rows show a tree's shape better than an outline, and are worth this much more height. */
const ROWS_FAVOUR = 1.3;

export interface Drawing {
  title: string;
  width: number;
  height: number;
  shapes: Shape[];
  /** Points to a unit, at the size that it is meant to be printed. */
  scale: number;
  onPaper: boolean;
}

export function draw(figure: Figure, type: Typography): Drawing {
  const sheet = sheetOf(figure, type);
  const { onPaper } = sheet;
  const medium = onPaper ? 'paper' : 'screen';
  const margin = MARGINS[medium];
  const points = onPaper ? COLUMN_CM[figure.options.columns!] * POINTS_PER_CM : undefined;
  const given = points && points / POINTS.paper - 2 * margin;
  const indexOf = new Map(figure.thoughts.map(({ id }, index) => [id, index]));
  const between = ({ from, to }: Jump): Jump => ({
    from: indexOf.get(from)!,
    to: indexOf.get(to)!,
  });
  const refs = figure.links.filter(({ kind }) => kind === 'ref').map(between);
  const backtracks = figure.backtracks.map(between);
  const placement = place(sheet, contentsOf(sheet), [...refs, ...backtracks], given);
  const tree = [
    ...drawEdges(figure, placement),
    ...refs.flatMap(({ from, to }) => drawLine('ref', placement.jump(from, to), 'ref')),
    ...backtracks.flatMap(({ from, to }, i) => {
      const kind = figure.backtracks[i].by === 'user' ? 'userBacktrack' : 'backtrack';
      return drawLine(kind, placement.jump(from, to), 'backtrack');
    }),
    ...placement.cards.map((card, i) =>
      drawCard(sheet, card, placement.boxes[i], placement.centred),
    ),
  ];

  const inner = Math.max(given ?? LEAST_WIDTH, placement.width);
  const footer = drawFooter(sheet, inner);
  const footerTop = margin + placement.height + (onPaper ? 0 : 12);
  const width = onPaper ? inner + 2 * margin : Math.ceil(inner + 2 * margin);
  return {
    ...{ title: figure.log.name, width, onPaper },
    height: Math.ceil(footerTop + footer.height + margin),
    scale: points ? points / width : POINTS.screen,
    shapes: [
      placed(margin + (inner - placement.width) / 2, margin, tree),
      placed(margin, footerTop, footer.shapes),
    ],
  };
}

/** On paper, each way that suits the tree is tried, and of those that fit the shortest is taken. */
function place(
  sheet: DrawingContext,
  contents: Content[],
  jumps: Jump[],
  width?: number,
): Placement {
  const { figure } = sheet;
  const { direction } = figure.options;
  const by = (layout: typeof placeAcross): Placement => layout(sheet, contents, jumps, width);
  if (direction === 'right') return by(placeAcross);
  const isLine = runsDown({ ...figure, options: {} });
  if (hasThinking(figure.tree) || isAgentRun(figure.tree) || isLine) return by(placeAsOutline);
  if (width === undefined) return by(direction === 'down' ? placeInRows : placeAcross);
  const cost = (placement: Placement, favour = 1): number =>
    placement.width > width * 1.02 || isCramped(placement) ? Infinity : placement.height / favour;
  const outline = by(placeAsOutline);
  const others = [by(placeInRows), ...(direction ? [] : [by(placeAcross)])];
  const [best] = others.sort((a, b) => cost(a) - cost(b));
  return cost(best, ROWS_FAVOUR) < outline.height ? best : outline;
}

/** Whether some text is set in a strip too narrow for its length. */
function isCramped({ cards, boxes }: Placement): boolean {
  return cards.some(({ lines }, i) => lines.length > Math.max(4, boxes[i].width / 24));
}

/** Siblings share a stem, so the stronger lines are drawn over the fainter ones. */
function drawEdges(figure: Figure, placement: Placement): Shape[] {
  const contents = placement.cards.map(({ content }) => content);
  const edges = contents.flatMap(({ index, parents, thought }) =>
    parents.map((from) => {
      const link = {
        from: contents[from].thought!.id,
        to: thought?.id ?? -1,
        kind: 'child' as const,
      };
      const kind = isWinningLink(figure, link)
        ? 'winning'
        : thought && isLive(thought)
          ? 'live'
          : 'closed';
      return { kind, route: placement.edge(from, index) };
    }),
  );
  return (Object.keys(LINES) as LineKind[]).flatMap((kind) =>
    edges
      .filter((edge) => edge.kind === kind)
      .flatMap(({ route }) => drawLine(kind, route, 'edge')),
  );
}
