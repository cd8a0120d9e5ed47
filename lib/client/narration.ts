import {
  counted,
  formatScore,
  say,
  type EventOf,
  type Phrase,
  type RunEvent,
  type Tree,
} from '@/lib/core';
import { excerptOf } from '@/lib/core/markup';

/** Why the latest step was taken, and what has come of it so far. */
interface Narration {
  sentence: Phrase;
  result?: Phrase;
  byUser: boolean;
}

/** Tells of an event, given the tree just after it. */
export function narrate(tree: Tree, event: RunEvent): Narration {
  if (event.by === 'user') {
    return { sentence: describeEdit(tree, event), result: event.effect?.says, byUser: true };
  }
  const happened = describe(tree, event);
  const { step } = tree;
  const ownWords = event.type !== 'expand' && event.type !== 'score' && event.type !== 'visit';
  const inStep = step?.by === 'strategy' && event.by === 'strategy';
  if (inStep && event.type === 'prune') return { sentence: step.why, byUser: false };
  if (!inStep || ownWords) return { sentence: happened, byUser: false };
  return { sentence: step.why, result: happened, byUser: false };
}

function nameOf(tree: Tree, id: number): string {
  return `“${excerptOf(tree, tree.thoughts[id], 36)}”`;
}

function describe(tree: Tree, event: RunEvent): Phrase {
  switch (event.type) {
    case 'config':
      if (tree.step && !event.root) return tree.step.why;
      return say(
        'The problem is set, and nothing has been tried yet.',
        '题目已就绪，还没有任何尝试。',
      );
    case 'step':
    case 'end':
      return event.why;
    case 'expand':
      return event.why ?? describeExpansion(tree, event);
    case 'score':
      return describeScores(tree, event);
    case 'prune': {
      const count = event.marks.reduce((sum, { nodes }) => sum + nodes.length, 0);
      const marked = say(`Marked ${counted(count, 'thought')}.`, `标记了 ${count} 个想法。`);
      return event.marks[0]?.why ?? marked;
    }
    case 'backtrack': {
      const name = nameOf(tree, event.to);
      return event.why ?? tree.step?.why ?? say(`Went back to ${name}.`, `回溯到${name}。`);
    }
    case 'visit': {
      const reward = formatScore(event.reward);
      return event.why ?? say(`The reward was ${reward}.`, `回报为 ${reward}。`);
    }
  }
}

function describeExpansion(tree: Tree, { node, thoughts }: EventOf<'expand'>): Phrase {
  const name = nameOf(tree, node);
  const illegal = thoughts.filter(({ ruling }) => ruling === 'illegal').length;
  const [en, zh] = illegal > 0 ? [`, ${illegal} illegal`, `，其中 ${illegal} 个不合法`] : ['', ''];
  return say(
    `${name} gave ${counted(thoughts.length, 'thought')}${en}.`,
    `${name}产生了 ${thoughts.length} 个想法${zh}。`,
  );
}

function describeScores(tree: Tree, { scores }: EventOf<'score'>): Phrase {
  if (scores.length !== 1) {
    return say(`${scores.length} thoughts were scored.`, `${scores.length} 个想法得到了评分。`);
  }
  const name = nameOf(tree, scores[0].node);
  const score = scores[0].judgement?.score ?? null;
  if (score === null) return say(`${name} is unscored.`, `${name}没有得到分数。`);
  return say(`${name} scored ${formatScore(score)}.`, `${name}得分 ${formatScore(score)}。`);
}

function describeEdit(tree: Tree, event: RunEvent): Phrase {
  if (event.undoes !== undefined) return say('You took back an edit.', '你撤销了一次修改。');
  switch (event.type) {
    case 'config':
      return say(
        'The run is open again, with the settings you chose.',
        '运行已按你的设置重新开启。',
      );
    case 'score':
      return describeOwnScore(tree, event);
    case 'prune': {
      const group = event.marks.at(-1);
      const name = nameOf(tree, group?.nodes.at(-1) ?? 0);
      if (group?.mark === 'pruned') return say(`You pruned ${name}.`, `你剪掉了${name}。`);
      return say(`You restored ${name}.`, `你恢复了${name}。`);
    }
    case 'backtrack': {
      const name = nameOf(tree, event.to);
      return say(`You sent the search to ${name}.`, `你让搜索回到${name}。`);
    }
    case 'expand': {
      const { id, ruling } = event.thoughts[0];
      const name = nameOf(tree, id);
      if (ruling !== 'illegal') return say(`You added ${name}.`, `你添加了${name}。`);
      return say(`You added ${name}, which breaks the rules.`, `你添加了${name}，但它不合规则。`);
    }
    default:
      return describe(tree, event);
  }
}

function describeOwnScore(tree: Tree, event: EventOf<'score'>): Phrase {
  const [{ node, judgement, byHand = null }] = event.scores;
  if (judgement !== undefined) return describeScores(tree, event);
  const name = nameOf(tree, node);
  if (byHand === null)
    return say(`You cleared your score for ${name}.`, `你清除了对${name}的评分。`);
  const score = formatScore(byHand);
  return say(`You scored ${name} ${score}.`, `你给${name}打了 ${score} 分。`);
}
