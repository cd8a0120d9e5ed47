import {
  InputError,
  say,
  type Command,
  type MarkGroup,
  type Phrase,
  type Problem,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import { isPrunedByHand, textTo, thoughtBefore } from '@/lib/thinking';
import { sentencesAfter, textUpTo, withEnds } from './sentences';

type Change = NonNullable<ReturnType<NonNullable<Strategy['readEdit']>>>;
type Intervene = Extract<Command, { type: 'intervene' }>;

const CUT = say('You cut this branch out.', '你剪掉了这个分支。');
const WHY = {
  cut: CUT,
  answer: say('You had the model answer from here.', '你让模型从这里立即作答。'),
  back: say('You sent the model back here.', '你让模型回到这里。'),
};

export function honours(edit: string, { id, sentence, final }: Thought): boolean {
  const inThinking = id === 0 || sentence !== undefined;
  if (edit === 'add') return inThinking;
  return edit === 'backtrack' ? inThinking || final !== undefined : edit !== 'rescore';
}

/** What an edit means for a trace. Prune and restore mean what they do for any tree. */
export const readEdit: Strategy['readEdit'] = (tree, problem, command) => {
  const thought = tree.thoughts[command.node];
  switch (command.type) {
    case 'intervene':
      return intervene(tree, problem, thought, command);
    case 'add':
      if (!honours('add', thought)) throw notThinking(thought);
      return write(tree, problem, thought.id, gapAfter(thought.id) + command.text);
    case 'backtrack':
      if (!honours('backtrack', thought)) throw notThinking(thought);
      return goBack(tree, thought.id, WHY.back);
    case 'rescore':
      throw new InputError(
        say(
          'score: the model is not told of scores, so one would change nothing. Rewrite the sentence, or cut it out.',
          'score：模型看不到分数，打分不会改变任何结果。请改写这个句子，或把它剪掉。',
        ),
      );
  }
};

function intervene(tree: Tree, problem: Problem, thought: Thought, command: Intervene): Change {
  const { id, sentence } = thought;
  const { how, text } = command;
  if (!sentence) throw notThinking(thought);
  if (how === 'rewrite' && text === undefined) {
    throw new InputError(say('text: give the new sentence.', 'text：请给出改写后的句子。'));
  }
  if ((how === 'cut' || how === 'answer') && text !== undefined) {
    throw new InputError(say(`text: "${how}" takes none.`, `text：“${how}”不需要文字。`));
  }
  const intervention = { how, at: id };
  const written = (from: number, words: string): Change => {
    const change = write(tree, problem, from, words);
    return {
      ...change,
      intervention,
      drafts: withEnds(change.drafts, { branch: intervention }, {}),
    };
  };
  if (how === 'rewrite') return written(sentence.follows, (sentence.before ?? '') + text);
  if (how === 'wait') return written(id, gapAfter(id) + (text ?? waitIn(textUpTo(tree, id))));
  if (how === 'answer') return { ...goBack(tree, id, WHY.answer), intervention };
  const back = goBack(tree, thoughtBefore(thought), WHY.cut);
  const cut: MarkGroup = { nodes: [id], mark: 'pruned', cause: 'user', why: CUT };
  return { ...back, marks: [...back.marks, cut], intervention };
}

function write(
  tree: Tree,
  problem: Problem,
  from: number,
  text: string,
): Extract<Change, { type: 'expand' }> {
  if (/<\/think>/i.test(text)) {
    throw new InputError(
      say(
        'text: </think> would end the thinking. Write the sentence without it, then have the model answer now.',
        'text：</think> 会结束思考。请去掉它再写，然后让模型立即作答。',
      ),
    );
  }
  const drafts = sentencesAfter(tree, problem, from, text);
  return { type: 'expand', node: from, drafts, marks: unpruned(tree, from) };
}

function goBack(tree: Tree, to: number, why: Phrase): Extract<Change, { type: 'backtrack' }> {
  return { type: 'backtrack', from: tree.focus, to, marks: unpruned(tree, to), why };
}

/** To go on from a text is to take all of it, also what the person had pruned. */
function unpruned(tree: Tree, to: number): MarkGroup[] {
  const nodes = textTo(tree, to).flatMap((it) => (isPrunedByHand(it) ? it.id : []));
  return nodes.length > 0 ? [{ nodes, mark: 'open', cause: 'user' }] : [];
}

function gapAfter(id: number): string {
  return id === 0 ? '' : '\n\n';
}

/** In the language that the model was last thinking in, which need not be the question's. */
function waitIn(text: string): string {
  const latest = text.slice(-600);
  const count = (pattern: RegExp): number => latest.match(pattern)?.length ?? 0;
  return count(/\p{sc=Han}/gu) > count(/(?<![\\\p{sc=Latin}])\p{sc=Latin}{2,}/gu)
    ? '等等，'
    : 'Wait,';
}

function notThinking({ id }: Thought): InputError {
  return new InputError(
    say(
      `node: thought ${id} is no sentence of the model’s thinking. Choose one, or backtrack to the problem to have the model start again.`,
      `node：想法 ${id} 不是模型思考中的句子。请选择一个句子，或回溯到题目让模型重新开始。`,
    ),
  );
}
