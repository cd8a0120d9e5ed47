import { useId, type ReactElement } from 'react';
import { backtrackPath, edgePath, edgesInto, isPlaced, type Edge } from '@/lib/layout';
import { isClosed } from './card-size';
import type { FaceContext } from './face';
import type { WaitingCall } from './waiting-card';

/** In the order of painting: siblings share a trunk, and the one that matters most is on top. */
const TONES = ['closed', 'open', 'user', 'current', 'winning'] as const;
type Tone = (typeof TONES)[number];
/** Older backtracks are left out, or a long search would be all arrows. */
const MOST_BACKTRACKS = 8;

function toneOf({ tree, emphasis }: FaceContext, { from, to, kind }: Edge): Tone {
  if (kind === 'ref') return 'open';
  if (emphasis.winning.has(from) && emphasis.winning.has(to)) return 'winning';
  if (emphasis.current.has(from) && emphasis.current.has(to)) return 'current';
  if (tree.thoughts[to].byUser) return 'user';
  return isClosed(tree.thoughts[to]) ? 'closed' : 'open';
}

interface EdgeLayerProps {
  stage: FaceContext;
  ids: number[];
  waiting: WaitingCall[];
}

/** The edges of the cards on screen, in one SVG beneath them; backtracks go above. */
export function EdgeLayer({ stage, ids, waiting }: EdgeLayerProps): ReactElement {
  const { tree, scene } = stage;
  const { layout } = scene;
  const marker = useId();
  const edges = ids
    .flatMap((id) => edgesInto(layout, tree.thoughts[id]))
    .map((edge) => ({ ...edge, tone: toneOf(stage, edge) }));
  const backtracks = tree.backtracks
    .slice(-MOST_BACKTRACKS)
    .filter(({ from, to }) => from !== to && isPlaced(layout, from) && isPlaced(layout, to));

  return (
    <>
      <svg aria-hidden className="thought-edges -z-10">
        {['backtrack', 'user', 'open'].map((tone) => (
          <marker
            key={tone}
            id={marker + tone}
            viewBox="0 0 10 10"
            refX={8}
            refY={5}
            markerWidth={9}
            markerHeight={9}
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 0L10 5L0 10z" data-tone={tone} />
          </marker>
        ))}
        {TONES.map((tone) => (
          <g key={tone} data-tone={tone}>
            {edges
              .filter((edge) => edge.tone === tone)
              .map((edge) => (
                <path
                  key={`${edge.kind} ${edge.from} ${edge.to}`}
                  d={edgePath(layout, edge)}
                  data-edge={edge.kind}
                  markerEnd={edge.kind === 'ref' ? `url(#${marker}open)` : undefined}
                />
              ))}
          </g>
        ))}
        {waiting.map(({ parent, box }) => (
          <path
            key={parent}
            d={`M${box.x} ${layout.middle[parent]}h${-layout.columnGap}`}
            data-edge="ref"
            data-tone="current"
          />
        ))}
      </svg>
      <svg aria-hidden className="thought-edges z-10">
        {backtracks.map(({ seq, from, to, by }, index) => {
          const tone = by === 'user' ? 'user' : 'backtrack';
          return (
            <path
              key={seq}
              d={backtrackPath(layout, from, to)}
              data-edge="backtrack"
              data-tone={tone}
              opacity={index === backtracks.length - 1 ? 1 : 0.45}
              markerEnd={`url(#${marker}${tone})`}
            />
          );
        })}
      </svg>
    </>
  );
}
