import {
  counted,
  formatScore,
  say,
  scoreOf,
  type Phrase,
  type Thought,
  type Tree,
} from '@/lib/core';
import { asFormula, excerpt } from '@/lib/core/markup';
import { name } from './loss-sentences';

export const NO_SEARCH = say(
  'These are a dataset’s labelled solutions. No search made them, so none was lost.',
  '这些是数据集中已标注的解答，并非搜索所得，谈不上丢失。',
);
export const NO_CHOICE = say(
  'The tree holds a right answer, and its record does not say which answer it chose.',
  '这棵树里有正确答案，但记录没有说明最终选了哪一个。',
);

export function noRightSample(samples: number): Phrase {
  return samples === 1
    ? say('The one sample does not have the right answer.', '唯一的样本没有得到正确答案。')
    : say(
        `None of the ${samples} samples has the right answer, so no choice among them could.`,
        `${samples} 个样本都没有得到正确答案，无论怎么选都不对。`,
      );
}

export function samplesUnjudged(samples: number): Phrase {
  return say(
    `No sample is known to be right, but nothing has judged ${counted(samples, 'answer')}. A label would.`,
    `没有已知正确的样本，但还有 ${samples} 个答案无法判断对错；标注后即可确定。`,
  );
}

export function rightSamples(right: number, samples: number): Phrase {
  return say(
    `Right: ${right} of ${counted(samples, 'sample')}.`,
    `${samples} 个样本中有 ${right} 个正确。`,
  );
}

function answerOf(thought: Thought): string {
  return thought.final?.answer
    ? `“${excerpt(asFormula(thought.final.answer), 60)}”`
    : name(thought);
}

export function outscored(
  right: Thought,
  own: number | null,
  pick: Thought,
  picked: number | null,
): Phrase {
  const [good, bad] = [right, pick].map(answerOf);
  const [low, high] = [own, picked].map(formatScore);
  if (own === null) {
    return say(
      `The right answer ${good} had no score, and lost to ${bad}.`,
      `正确答案${good}没有分数，输给了${bad}。`,
    );
  }
  if (own === picked) {
    return say(
      `The right answer ${good} tied with ${bad} at ${low}, and lost on order.`,
      `正确答案${good}与${bad}同为 ${low} 分，因顺序靠后而落选。`,
    );
  }
  return say(
    `The right answer ${good} scored ${low}, and lost to ${bad} at ${high}.`,
    `正确答案${good}只得了 ${low} 分，输给了得 ${high} 分的${bad}。`,
  );
}

export function turnedDown(right: Thought): Phrase {
  const score = formatScore(scoreOf(right));
  return say(
    `The right answer ${answerOf(right)} was written, and turned down with a score of ${score}.`,
    `正确答案${answerOf(right)}已经写出，却因只得 ${score} 分而被否决。`,
  );
}

export function wrongAnswer(goal: Thought, answer: Thought | undefined): Phrase {
  const reached = say(
    `${name(goal)} reached the goal at depth ${goal.depth} and was kept`,
    `${name(goal)}在第 ${goal.depth} 层到达目标并被保留`,
  );
  return answer
    ? say(
        `${reached.en}, but the answer written from it, ${name(answer)}, is wrong.`,
        `${reached.zh}，但据此写出的答案${name(answer)}是错的。`,
      )
    : say(`${reached.en}, but no answer was written from it.`, `${reached.zh}，但没有写出答案。`);
}

export function passedOver(right: Thought, { end, thoughts }: Tree): Phrase {
  const pick = thoughts[end?.node ?? -1];
  const given = pick?.final && pick !== right ? answerOf(pick) : undefined;
  return say(
    `The right answer ${name(right)} was written at depth ${right.depth}, but ${given ? `the run gave ${given}` : 'was not chosen'}.`,
    `第 ${right.depth} 层已经写出了正确答案${name(right)}，但${given ? `最终给出的是${given}` : '没有被选中'}。`,
  );
}
