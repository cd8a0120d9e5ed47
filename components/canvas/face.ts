import { verdictsOn, type ShownVerdict } from '@/lib/client/verdicts';
import {
  isEdited,
  scoreOf,
  statusOf,
  uctOf,
  type Birth,
  type Phrase,
  type Picture,
  type Thought,
  type ThoughtKind,
  type ThoughtStatus,
  type Tree,
} from '@/lib/core';
import {
  errorLineOf,
  hasHeading,
  isWorked,
  showsVisits,
  SLIM_HEIGHT,
  textBoxOf,
} from './card-size';
import { cardTextOf } from './card-text';
import type { Emphasis } from './emphasis';
import type { CanvasOverlay } from './props';
import { countBelow, type Scene } from './scene';

/** All that a card shows. It is flat, so that an unchanged card is told by one shallow look. */
export type Face = {
  label: string;
  /** Rendered in the label's place. */
  source?: string;
  lines: number;
  verdicts: ShownVerdict[];
  slim: boolean;
  kind: ThoughtKind;
  heading: boolean;
  /** Its speaker, tool and usage. They are fixed at its birth. */
  birth: Birth;
  error?: string;
  picture?: Picture;
  status: ThoughtStatus;
  /** Wrong, though the search was not told. */
  flawed: boolean;
  wrong: boolean;
  prose: boolean;
  score: number | null;
  scoredByUser: boolean;
  edited: boolean;
  stress?: 'winning' | 'focus' | 'current';
  marked: boolean;
  awaits?: 'score' | 'other';
  /** The reply so far, when it is shown on the card itself. */
  streaming?: string;
  viable?: boolean;
  note?: Phrase;
  visits?: number;
  mean?: number;
  exploration?: number;
  /** The reward of a simulation that has not been backed up yet. */
  rollout?: number;
  hasChildren: boolean;
  /** How many descendants are folded away. */
  folded: number;
};

export interface FaceContext {
  tree: Tree;
  scene: Scene;
  emphasis: Emphasis;
  overlay?: CanvasOverlay;
  collapsed: ReadonlySet<number>;
}

export function faceOf(stage: FaceContext, id: number): Face {
  const { tree, scene, emphasis, overlay, collapsed } = stage;
  const thought = tree.thoughts[id];
  const note = overlay?.notes?.get(id);
  const { label, source } = cardTextOf(tree, thought);
  const uct = showsVisits(tree) ? uctOf(tree, thought) : undefined;
  return {
    label,
    source,
    lines: textBoxOf(tree, thought, scene.layout.cardWidth).lines,
    verdicts: verdictsOn(tree, thought),
    slim: scene.layout.height[id] === SLIM_HEIGHT,
    kind: thought.kind,
    heading: hasHeading(thought),
    birth: thought,
    error: errorLineOf(thought),
    picture: thought.picture,
    status: statusOf(thought),
    flawed: isFlawed(thought),
    wrong: isWrong(thought) || thought.error !== undefined,
    prose: isWorked(scene.layout),
    score: scoreOf(thought),
    scoredByUser: thought.userScore !== null,
    edited: isEdited(thought),
    stress: stressOf(stage, id),
    marked: emphasis.marked.has(id),
    awaits: emphasis.awaited.get(id),
    viable: note?.viable,
    note: note?.label,
    visits: uct?.visits,
    mean: uct?.mean,
    exploration: id === 0 ? undefined : uct?.exploration,
    rollout: tree.simulated === id ? thought.simulation?.reward : undefined,
    hasChildren: thought.children.length > 0,
    folded: collapsed.has(id) ? countBelow(tree, id) : 0,
  };
}

/** A data set calls the step wrong, or a sample ends here on a wrong answer. */
export function isWrong({ recorded, solution, final }: Thought): boolean {
  return recorded?.correct === false || (solution !== undefined && final?.right === false);
}

function stressOf({ tree, emphasis }: FaceContext, id: number): Face['stress'] {
  if (emphasis.winning.has(id)) return 'winning';
  if (!emphasis.current.has(id)) return undefined;
  return id === tree.focus ? 'focus' : 'current';
}

/** On other kinds a remark is about the reply, not about whether the thought is right. */
const CHECKED: ThoughtKind[] = ['step', 'merge', 'refine', 'observation'];

function isFlawed({ ruling, remark, final, kind, meta, error, speaker }: Thought): boolean {
  if (error !== undefined) return true;
  if (ruling) return false;
  if (final) return final.right === false;
  return meta?.failed === true || (remark !== undefined && !speaker && CHECKED.includes(kind));
}
