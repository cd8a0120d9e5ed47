import { byScore, counted, isEdited, say, statusOf, type Phrase, type Thought } from '@/lib/core';
import { keepOnly, parentsIn, type Figure } from './figure';

/** Thoughts that are counted and not drawn. Each is in exactly one of these numbers. */
export interface Folded {
  /** The unbranched steps that lead to the thought. */
  steps: number;
  /** Its siblings that say the same. */
  twins: number;
  /** The rest are its children, by why they were folded. */
  pruned: number;
  illegal: number;
  repeats: number;
  others: number;
  /** What those children led to. */
  beneath: number;
  /** The steps that led to its twins. */
  twinSteps: number;
}
type Reason = 'pruned' | 'illegal' | 'repeats' | 'others';

/** The children of a thought that are drawn as one count. */
export interface Count {
  parent: number;
  parts: string[];
}

/** Replaces by counts what the options say to fold. Highlights, and the way to each, stay. */
export function foldAway(given: Figure): Figure {
  const { fold = [] } = given.options;
  if (fold.length === 0) return given;
  const figure = { ...given, folded: new Map<number, Folded>() };
  return foldSiblings(fold.includes('steps') ? foldSteps(figure) : figure);
}

function foldedAt({ folded }: Figure, id: number): Folded {
  const none = { pruned: 0, illegal: 0, repeats: 0, others: 0, beneath: 0 };
  if (!folded.has(id)) folded.set(id, { steps: 0, twins: 0, twinSteps: 0, ...none });
  return folded.get(id)!;
}

function sizeOf({ passages }: Figure, id: number): number {
  return passages?.get(id)?.size ?? 1;
}

/** A thought with one parent and one child goes into that child, unless something marks it out. */
function foldSteps(figure: Figure): Figure {
  const { thoughts, links, backtracks, options } = figure;
  const parents = parentsIn(figure);
  const onlyChild = new Map<number, number | null>();
  for (const { from, to, kind } of links) {
    onlyChild.set(from, kind === 'child' && !onlyChild.has(from) ? to : null);
  }
  const turns = [...backtracks, ...links.filter(({ kind }) => kind === 'ref')];
  const stays = new Set([...(options.highlight ?? []), ...turns.flatMap((it) => [it.from, it.to])]);
  const drawn = new Set(thoughts.map(({ id }) => id));
  const above = new Map<number, number>();
  for (const thought of thoughts) {
    const { id } = thought;
    const child = onlyChild.get(id);
    const isPlain = ['open', 'dormant'].includes(statusOf(thought)) && !isEdited(thought);
    if (!child || parents.get(id)?.length !== 1 || stays.has(id) || !isPlain || thought.final)
      continue;
    foldedAt(figure, child).steps = foldedAt(figure, id).steps + sizeOf(figure, id);
    figure.folded.delete(id);
    above.set(child, above.get(id) ?? parents.get(id)![0]);
    drawn.delete(id);
  }
  const joined = links.map((link) =>
    link.kind === 'child' ? { ...link, from: above.get(link.to) ?? link.from } : link,
  );
  return keepOnly({ ...figure, links: joined }, drawn);
}

function foldSiblings(figure: Figure): Figure {
  const { thoughts, folded, options } = figure;
  const parents = parentsIn(figure);
  const kept = keptIn(figure, parents);
  const twins = options.fold?.includes('repeats') ? twinsIn(figure, parents, kept) : undefined;
  const drawn = new Set<number>();
  const hiddenBy = new Map<number, number>();
  const copies: [id: number, twin: number][] = [];
  const hide = (id: number, parent: number, reason: Reason | 'beneath'): void => {
    const steps = folded.get(id)?.steps ?? 0;
    const count = foldedAt(figure, parent);
    count[reason] += 1;
    count.beneath += steps + sizeOf(figure, id) - 1;
    folded.delete(id);
    hiddenBy.set(id, parent);
  };
  for (const thought of thoughts) {
    const { id } = thought;
    const above = parents.get(id) ?? [];
    const parent = above.find((it) => drawn.has(it));
    const reason = reasonToFold(figure, thought);
    if (kept.has(id)) drawn.add(id);
    else if (parent === undefined) hide(id, hiddenBy.get(above[0])!, 'beneath');
    else if (twins?.has(id)) {
      copies.push([id, twins.get(id)!]);
      hiddenBy.set(id, parent);
    } else if (reason) hide(id, parent, reason);
    else drawn.add(id);
  }
  // A twin may be born after its copy, and may itself have been folded.
  const byId = new Map(thoughts.map((thought) => [thought.id, thought]));
  for (const [id, twin] of copies) {
    if (drawn.has(twin)) {
      foldedAt(figure, twin).twins += 1;
      foldedAt(figure, twin).twinSteps += folded.get(id)?.steps ?? 0;
      folded.delete(id);
    } else hide(id, hiddenBy.get(id)!, reasonToFold(figure, byId.get(id)!) ?? 'repeats');
  }
  return keepOnly(figure, drawn);
}

function reasonToFold({ options: { fold = [] } }: Figure, thought: Thought): Reason | undefined {
  const status = statusOf(thought);
  const all = fold.includes('branches');
  if (status === 'duplicate') return all || fold.includes('repeats') ? 'repeats' : undefined;
  if (status === 'pruned' || status === 'illegal') {
    return all || fold.includes('pruned') ? status : undefined;
  }
  return all ? 'others' : undefined;
}

/** The first thought, and one way from it to each highlight and to where the run ended. */
function keptIn(figure: Figure, parents: Map<number, number[]>): Set<number> {
  const { thoughts, winning, options } = figure;
  const kept = new Set([thoughts[0].id]);
  for (const end of [endOf(figure), ...(options.highlight ?? [])]) {
    for (let at = end; at !== undefined && !kept.has(at);) {
      kept.add(at);
      const above = parents.get(at)!;
      at = above.find((id) => kept.has(id)) ?? above.find((id) => winning.has(id)) ?? above[0];
    }
  }
  return kept;
}

/** With no answer and no highlight, folding every branch leaves the line that went deepest. */
function endOf({ thoughts, winning, options }: Figure): number | undefined {
  const won = thoughts.findLast(({ id }) => winning.has(id));
  if (won || options.highlight?.length || !options.fold?.includes('branches')) return won?.id;
  return thoughts.toSorted((a, b) => b.depth - a.depth || byScore(a, b))[0].id;
}

/** For each thought that ends its line and says what a better sibling says, that sibling. */
function twinsIn(
  figure: Figure,
  parents: Map<number, number[]>,
  kept: Set<number>,
): Map<number, number> {
  const goesOn = new Set(figure.links.flatMap(({ from, kind }) => (kind === 'child' ? from : [])));
  const rank = ({ id }: Thought): number => Number(kept.has(id)) * 2 + Number(goesOn.has(id));
  const first = new Map<string, number>();
  const twins = new Map<number, number>();
  for (const thought of figure.thoughts.toSorted((a, b) => rank(b) - rank(a) || byScore(a, b))) {
    const { id, text, final, recorded } = thought;
    // Where steps are folded, a line is shown by its answer.
    const said = final && figure.folded.get(id)?.steps ? final.answer : text;
    const key = JSON.stringify([parents.get(id), said.trim(), final?.right]);
    if (recorded?.trials || figure.passages?.has(id)) continue;
    if (!first.has(key)) first.set(key, id);
    else if (rank(thought) === 0 && !isEdited(thought)) twins.set(id, first.get(key)!);
  }
  return twins;
}

export function totalOf(folded: Folded): number {
  return Object.values(folded).reduce((sum: number, count: number) => sum + count, 0);
}

/** What a card says of the thoughts that it stands for. */
export function describeOwn(folded: Folded | undefined, givesAnswer: boolean): Phrase[] {
  const { steps = 0, twins = 0 } = folded ?? {};
  return [
    givesAnswer && say(`${steps + 1} steps`, `共 ${steps + 1} 步`),
    !givesAnswer && steps > 0 && say(`after ${counted(steps, 'step')}`, `此前 ${steps} 步`),
    twins > 0 && say(`${twins + 1} alike`, `${twins + 1} 个相同`),
  ].filter((it) => it !== false);
}

export function foldedCounts({ thoughts, folded, t }: Figure): Count[] {
  return thoughts.flatMap(({ id: parent }) => {
    const {
      pruned = 0,
      illegal = 0,
      repeats = 0,
      others = 0,
      beneath = 0,
    } = folded.get(parent) ?? {};
    const parts = [
      pruned > 0 && say(`+${pruned} pruned`, `+${pruned} 已剪枝`),
      illegal > 0 && say(`+${illegal} illegal`, `+${illegal} 不合规则`),
      repeats > 0 && say(`+${counted(repeats, 'repeat')}`, `+${repeats} 重复`),
      others > 0 && say(`+${counted(others, 'other')}`, `+${others} 其他`),
      beneath > 0 && say(`${beneath} beneath`, `其下 ${beneath} 个`),
    ].flatMap((part) => (part ? t(part) : []));
    return parts.length > 0 ? { parent, parts } : [];
  });
}
