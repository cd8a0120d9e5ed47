import { isLive, say, type Move, type Phrase, type Thought, type Tree } from '@/lib/core';
import { asFormula } from '@/lib/core/markup';
import { passagesOf, traceOf, type Trace } from '@/lib/thinking';
import { MOVE_NAMES } from '@/lib/thinking/move-names';
import type { Figure, FigureLink } from './figure';
import { opening } from './opening';

/** Up to this many sentences are drawn one by one. */
const DRAWN_WHOLE = 20;
/** The cards that a run's texts share out, on a screen and on paper, and the fewest that each gets. */
const CARDS = { screen: 18, paper: 12, least: 3 };
const LENGTH = { title: 110, other: 280 };

/**
 * A long trace as a figure of its passages, each with the id of its first sentence. Any other
 * figure is returned as it is.
 */
export function overviewOf(figure: Figure): Figure {
  const { tree, winning, options } = figure;
  const drawn = figure.thoughts.filter(({ sentence }) => sentence).length;
  const all = tree.thoughts.filter(({ sentence }) => sentence).length;
  if ((options.subtree ? drawn : all) <= DRAWN_WHOLE) return figure;
  const detail = options.subtree ? all / drawn : 1;
  const { heads, titles } = bordersIn(tree, CARDS[options.columns ? 'paper' : 'screen'] * detail);
  const alone = new Set(options.highlight);
  const numberOf: number[] = [];
  const headOf: number[] = [];
  for (const { id, sentence } of tree.thoughts) {
    numberOf[id] = sentence ? numberOf[sentence.follows] + 1 : 0;
    const joins = sentence && !heads.has(id) && !alone.has(id) && !alone.has(sentence.follows);
    headOf[id] = joins ? headOf[sentence.follows] : id;
  }
  const groups = new Map<number, Thought[]>();
  for (const thought of figure.thoughts) {
    const head = headOf[thought.id];
    (groups.get(head) ?? groups.set(head, []).get(head)!).push(thought);
  }

  const overview = {
    ...figure,
    thoughts: [] as Thought[],
    links: [] as FigureLink[],
    backtracks: [],
  };
  const passages: Figure['passages'] = new Map();
  const won = new Set<number>();
  let held: string | undefined;
  for (const group of groups.values()) {
    const [{ id, sentence }] = group;
    const lead = group.find((it) => winning.has(it.id)) ?? group.find(isLive) ?? group[0];
    const above = [lead, group[0]]
      .map(({ parents }) => groups.get(headOf[parents[0]])?.[0].id ?? id)
      .find((it) => it < id);
    if (above !== undefined) overview.links.push({ from: above, to: id, kind: 'child' });
    if (winning.has(lead.id)) won.add(id);
    const kind = sentence ? 'step' : lead.kind;
    const title = group.find((it) => titles.has(it.id)) ?? group[0];
    const recorded = group.findLast((it) => it.recorded)?.recorded;
    const text = sentence && !alone.has(id) ? opening(title.text, LENGTH.title) : gistOf(title);
    overview.thoughts.push({ ...lead, id, kind, text, recorded, sentence: undefined });
    if (!sentence) continue;
    const span = [...new Set([id, group.at(-1)!.id])].map((it) => numberOf[it]).join('–');
    const { candidate } = group.findLast((it) => it.sentence?.candidate)?.sentence ?? {};
    const answer = candidate && figure.t(candidateInWords(candidate));
    passages.set(id, {
      heading: `${figure.t(MOVE_NAMES[moveOf(group)])} · ${span}`,
      size: group.length,
      // On paper an answer is given only where it changes.
      answer: options.columns && answer === held ? undefined : answer,
      right: candidate?.right ?? undefined,
    });
    held = answer ?? held;
  }
  return { ...overview, winning: won, passages };
}

/** The sentences that begin a card, and those that best say what a card is about. */
function bordersIn(tree: Tree, cards: number): { heads: Set<number>; titles: Set<number> } {
  const followers = new Map<number, number[]>();
  for (const { id, sentence } of tree.thoughts) {
    if (sentence) followers.set(sentence.follows, [...(followers.get(sentence.follows) ?? []), id]);
  }
  const forks = [...followers].flatMap(([id, next]) => (id === 0 || next.length > 1 ? next : []));
  const [heads, titles] = [new Set(forks), new Set<number>()];
  const texts = tree.thoughts.filter(({ id, sentence }) => sentence && !followers.has(id));
  const most = Math.max(CARDS.least, Math.floor(cards / Math.sqrt(texts.length)));
  const seen = new Set<number>();
  for (const { id } of texts) {
    const trace: Trace = traceOf(tree, id);
    for (const { node, title } of passagesOf(trace, most).groups) {
      if (!seen.has(node)) heads.add(node);
      titles.add(trace.sentences[title].node);
    }
    for (const { node } of trace.sentences) seen.add(node);
  }
  // What a person wrote keeps a card, and its look, to itself.
  for (const { id, sentence, byUser } of tree.thoughts) {
    if (sentence && byUser !== tree.thoughts[sentence.follows].byUser) heads.add(id);
  }
  return { heads, titles };
}

function gistOf({ text, final }: Thought): string {
  const isLong = final?.answer && text.length > LENGTH.other;
  return opening(isLong ? `… ${asFormula(final.answer)}` : text, LENGTH.other);
}

/** The move that most of a passage's text makes. */
function moveOf(group: Thought[]): Move {
  if (group[0].sentence?.opens === 'check') return 'check';
  const sizes = new Map<Move, number>();
  for (const { sentence, text } of group) {
    sizes.set(sentence!.move, (sizes.get(sentence!.move) ?? 0) + text.length);
  }
  return [...sizes].reduce((most, it) => (it[1] > most[1] ? it : most))[0];
}

function candidateInWords({ answer, right }: { answer: string; right: boolean | null }): Phrase {
  const shown = opening(asFormula(answer), 40);
  if (right === null) return say(`Answer so far: ${shown}`, `当前答案：${shown}`);
  return right
    ? say(`Answer so far: ${shown} (right)`, `当前答案：${shown}（对）`)
    : say(`Answer so far: ${shown} (wrong)`, `当前答案：${shown}（错）`);
}
