import { formatScore, say, scoreOf, type Phrase, type Strategy, type Thought } from '@/lib/core';
import { quoted } from '../steps';
import { line } from './lines';

export function whyExpand(thought: Thought, isChosen: boolean): Phrase {
  const [name, score] = [quoted(thought), formatScore(scoreOf(thought))];
  return isChosen
    ? say(`Expand ${name}, as you chose.`, `按你的选择展开${name}。`)
    : say(
        `Expand ${name}: at ${score}, it is the best open thought in the whole tree.`,
        `展开${name}：它得分 ${score}，是整棵树中最好的未展开想法。`,
      );
}

export const DESCRIPTION: Pick<Strategy, 'title' | 'summary' | 'paper' | 'differs' | 'pseudocode'> =
  {
    title: say('Best first', '最佳优先'),
    summary: say(
      'Always expands the best open thought, wherever it is in the tree.',
      '总是展开整棵树中最好的未展开想法。',
    ),
    paper: { title: 'Experiments with the Graph Traverser Program (Doran and Michie, 1966)' },
    differs: say(
      'A language model proposes the moves and gives the evaluation.',
      '由语言模型提出走法并给出评估。',
    ),
    pseudocode: [
      line(0, 'loop', say('while any thought is open:', '当还有未展开的想法：')),
      line(1, 'expand', say('propose children of the best one', '为最好的一个提出子想法')),
      line(1, 'end'),
      line(1, 'score'),
      line(1, 'prune'),
      line(0, 'fail'),
    ],
  };
