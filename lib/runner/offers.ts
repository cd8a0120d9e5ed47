import {
  childrenOf,
  isLive,
  isRuledOut,
  LIMITS,
  parentOf,
  say,
  winningPath,
  type Budget,
  type Fate,
  type Offer,
  type Phrase,
  type Thought,
  type Tree,
} from '@/lib/core';
import { editBody } from './edit-bodies';
import { isAtDepthLimit, outlookFor } from './fate';
import { applyNext, lookAhead, supposing, type Future } from './look-ahead';
import type { Plan } from './plan';

type Idea = Omit<Offer, 'fate'>;

/** To have a thought worked on, or only back in the search, or left alone. */
export type Wish = 'taken' | 'open' | 'dropped';

export function isGranted(wish: Wish, fate: Fate): boolean {
  const taken = fate === 'next' || fate === 'answer';
  if (wish === 'dropped') return !taken;
  return taken || (wish === 'open' && fate === 'waits');
}

/** The first idea that grants the wish when it is tried on a copy of the tree. */
export function offerFor(
  plan: Plan,
  tree: Tree,
  future: Future,
  { node, wish, fate }: { node: number; wish: Wish; fate: Fate },
): Offer | undefined {
  const thought = tree.thoughts[node];
  const ideas = wish === 'dropped' ? [prune(thought)] : ideasFor(plan, future, thought);
  if (fate === 'limit') ideas.unshift(unchanged(node));
  let second: Offer | undefined;
  for (const idea of ideas) {
    let offer = tried(plan, tree, idea);
    if (offer.fate === 'limit') offer = tried(plan, tree, withMoreBudget(tree, idea));
    if (isGranted(wish, offer.fate)) return offer;
    if (offer.fate === 'waits' && fate !== 'waits') second ??= offer;
  }
  return second;
}

/** For a run whose next call may be too large for what is left of its budget. */
export function largerBudget(plan: Plan, tree: Tree, node: number): Offer {
  return tried(plan, tree, withMoreBudget(tree, unchanged(node)));
}

function unchanged(node: number): Idea {
  return { label: { en: '' }, node, commands: [] };
}

function tried(given: Plan, now: Tree, idea: Idea): Offer {
  const tree = supposing(now);
  const changed = idea.fork?.options;
  const plan = { ...given, options: { ...given.options, ...changed } };
  const configure = (budget?: Budget): void => {
    const { spec } = tree;
    const parts = {
      options: { ...spec.options, ...changed },
      budget: { ...spec.budget, ...budget },
    };
    applyNext(tree, { type: 'config', by: 'user', spec: { ...spec, ...parts } });
  };
  if (changed) configure();
  for (const command of idea.commands) {
    if (command.type === 'resume') configure(command.budget);
    else if (command.type !== 'undo')
      applyNext(tree, { ...editBody(plan, tree, command), by: 'user' });
  }
  return { ...idea, fate: outlookFor(plan, lookAhead(plan, tree), idea.node).fate };
}

// No label holds the name of another control, so that each name finds one button.
function idea(type: 'prune' | 'restore' | 'backtrack', { id: node }: Thought, label: Phrase): Idea {
  return { label, node, commands: [{ type, node }] };
}

function prune(thought: Thought): Idea {
  return idea('prune', thought, say('Cut it off', '剪掉它'));
}

/** The mildest first. */
function ideasFor(plan: Plan, future: Future, thought: Thought): Idea[] {
  const { tree } = future;
  if (isRuledOut(thought)) return insteadOf(tree, thought);
  const goOn = idea('backtrack', thought, say('Go on from it now', '立即从它继续'));
  if (isAtDepthLimit(plan, thought)) return deeper(thought, goOn);

  const ideas: Idea[] = [];
  if (!isLive(tree.thoughts[thought.id]))
    ideas.push(idea('restore', thought, say('Bring it back', '让它重新参与')));
  ideas.push(goOn);
  const answer = winningPath(tree).at(-1);
  if (answer) {
    const label = say('Drop the answer, and go on from here', '剪掉答案，从它继续');
    ideas.push({ ...goOn, label, commands: [...prune(answer).commands, ...goOn.commands] });
  }
  return thought.final ? [...ideas, ...insteadOf(tree, thought)] : ideas;
}

function deeper({ depth }: Thought, goOn: Idea): Idea[] {
  const maxDepth = depth + 1;
  const label = say(
    `Go on from it in a copy with a depth limit of ${maxDepth}`,
    `在深度上限为 ${maxDepth} 的副本中从它继续`,
  );
  return maxDepth > LIMITS.depth ? [] : [{ ...goOn, label, fork: { options: { maxDepth } } }];
}

/** Nothing can follow this thought, but it can follow its twin or the step before. */
function insteadOf(tree: Tree, thought: Thought): Idea[] {
  const parent = parentOf(tree, thought);
  if (!parent || isRuledOut(parent)) return parent ? insteadOf(tree, parent) : [];
  const back = idea(
    'backtrack',
    parent,
    say('Go back to the thought before it', '回到它之前的想法'),
  );
  const same = (it: Thought): boolean =>
    !isRuledOut(it) && (it.key ?? it.text) === (thought.key ?? thought.text);
  const twin = thought.ruling === 'duplicate' && childrenOf(tree, parent).find(same);
  if (!twin) return [back];
  const label = say(`Go on from #${twin.id}, which it repeats`, `从与它重复的 #${twin.id} 继续`);
  return [idea('backtrack', twin, label), back];
}

/** Doubles each limit that is used up. The cap on money is never raised for a person. */
function withMoreBudget(tree: Tree, idea: Idea): Idea {
  const { calls, inputTokens, outputTokens } = tree.spend.total;
  const used = {
    calls,
    tokens: inputTokens + outputTokens,
    thoughts: tree.thoughts.length,
    seconds: Math.ceil(tree.workMs / 1000),
  };
  const budget: Budget = {};
  for (const name of ['calls', 'tokens', 'thoughts', 'seconds'] as const) {
    if (used[name] >= (tree.spec.budget[name] ?? Infinity)) budget[name] = 2 * used[name];
  }
  if (budget.thoughts) budget.thoughts = Math.min(budget.thoughts, LIMITS.thoughts);
  if (Object.keys(budget).length === 0) {
    const { calls, tokens } = tree.spec.budget;
    if (!tree.refused) budget.iterations = 2 * Math.max(tree.expansions, tree.simulations);
    else if (tokens) budget.tokens = 2 * tokens;
    else if (calls) budget.calls = 2 * calls;
  }
  const label =
    idea.commands.length === 0
      ? say('Double the limit and go on', '将上限加倍并继续')
      : say(`${idea.label.en}, with the limit doubled`, `${idea.label.zh}，并将上限加倍`);
  return { ...idea, label, commands: [...idea.commands, { type: 'resume', budget }] };
}
