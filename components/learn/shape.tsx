import type { ReactElement } from 'react';
import type { Lesson } from '@/lib/course';

/**
 * Each strategy's silhouette. `lit` lines are the way to the answer, `dim` ones were left, and
 * `back` arrows return. A line is its points, on a grid of 200 by 80.
 */
interface Drawing {
  lit: string[];
  dim?: string[];
  back?: string[];
  /** Points drawn as tools. */
  tools?: string;
}

const TREE: Drawing = {
  lit: ['20,40 73,58 127,50 180,42'],
  dim: ['20,40 73,16 127,10', '73,16 127,28', '20,40 73,37', '73,58 127,70', '127,50 180,62'],
};

const DRAWINGS: Record<string, Drawing> = {
  direct: { lit: ['20,40 180,40'] },
  cot: { lit: ['20,52 60,52 100,52 140,52 180,52'], dim: ['20,52 180,18'] },
  'self-consistency': {
    lit: ['20,40 73,12 127,12 180,40', '20,40 73,40 127,40 180,40'],
    dim: ['20,40 73,68 127,68 180,40'],
  },
  beam: TREE,
  greedy: {
    lit: ['30,40 105,30 170,30'],
    dim: ['30,40 105,10', '30,40 105,50', '30,40 105,70'],
  },
  backtrack: {
    lit: ['20,48 73,48 127,68 180,68'],
    dim: ['73,48 127,32 180,32'],
    back: ['M176 24C160 0 90 2 76 39'],
  },
  mcts: {
    lit: ['20,40 60,26 100,18 140,26 180,18'],
    dim: ['20,40 60,64 100,72', '60,26 100,44 140,56', '100,18 140,6', '140,26 180,42'],
    back: ['M52 19C40 12 26 18 21 31'],
  },
  got: {
    lit: [
      '20,40 60,10 100,22 140,40 180,40',
      '20,40 60,30 100,22',
      '20,40 60,50 100,58 140,40',
      '20,40 60,70 100,58',
    ],
  },
  react: { lit: ['20,24 60,60 100,24 140,60 180,24'], tools: '60,60 140,60' },
  reflexion: {
    lit: ['30,40 105,66 170,66'],
    dim: ['30,40 105,16 170,16'],
    back: ['M168 25C162 44 128 42 112 59'],
  },
  sequential: {
    lit: ['20,30 60,30 100,62 140,62 180,62'],
    dim: ['60,30 100,30 140,30'],
    back: ['M137 22C130 6 110 6 103 21'],
  },
  'best-of-n': {
    lit: ['20,40 73,30 127,30 180,30'],
    dim: ['20,40 73,10 127,10 180,10', '20,40 73,50 127,50 180,50', '20,40 73,70 127,70 180,70'],
  },
  thinking: {
    lit: ['20,34 60,34 100,34 140,60 180,60'],
    dim: ['60,34 100,10 140,10', '100,34 140,34 180,34'],
    back: ['M137 17C132 24 118 22 107 29'],
  },
  'best-first': {
    lit: ['20,40 73,68 127,68 180,68'],
    dim: ['20,40 73,12', '20,40 73,38 127,26 180,14', '73,38 127,48', '127,26 180,36'],
  },
};

function pointsOf(lines: string[]): number[][] {
  return [...new Set(lines.flatMap((line) => line.split(' ')))].map(numbersOf);
}

function numbersOf(point: string): number[] {
  return point.split(',').map(Number);
}

function curveOf(line: string): string {
  const [first, ...rest] = line.split(' ').map(numbersOf);
  const bends = rest.map(([x, y], index) => {
    const [fromX, fromY] = rest[index - 1] ?? first;
    const middle = (fromX + x) / 2;
    return `C${middle} ${fromY} ${middle} ${y} ${x} ${y}`;
  });
  return `M${first.join(' ')}${bends.join('')}`;
}

export function LessonShape({
  lesson,
  className,
}: {
  lesson: Lesson;
  className?: string;
}): ReactElement {
  const strategy = lesson.shape ?? lesson.scenes[0].run?.strategy ?? '';
  const { lit, dim = [], back = [], tools } = DRAWINGS[strategy] ?? TREE;
  const [goalX, goalY] = pointsOf([lit[0]]).at(-1)!;
  return (
    <svg aria-hidden viewBox="0 0 200 80" fill="none" strokeLinecap="round" className={className}>
      <g className="stroke-line-strong" strokeWidth={1.25}>
        <path d={dim.map(curveOf).join('')} />
        {pointsOf(dim).map(([x, y]) => (
          <circle key={`${x} ${y}`} cx={x} cy={y} r={4} className="fill-surface" />
        ))}
      </g>
      <path d={back.join('')} className="stroke-warn" strokeWidth={1.5} strokeDasharray="2 4" />
      <path d={lit.map(curveOf).join('')} className="stroke-accent" strokeWidth={2} />
      {pointsOf(lit).map(([x, y]) => (
        <circle key={`${x} ${y}`} cx={x} cy={y} r={5} className="fill-accent" />
      ))}
      {pointsOf(tools ? [tools] : []).map(([x, y]) => (
        <rect
          key={x}
          x={x - 8}
          y={y - 8}
          width={16}
          height={16}
          rx={4}
          className="fill-warn-soft stroke-warn"
        />
      ))}
      <circle cx={goalX} cy={goalY} r={8} className="fill-good" />
      <path
        d={`M${goalX - 3.5} ${goalY}l2.5 2.5 4.5-5`}
        className="stroke-surface"
        strokeWidth={1.75}
      />
    </svg>
  );
}
