import { z } from 'zod';
import {
  childrenOf,
  clip,
  counted,
  field,
  formatScore,
  idsOf,
  joinPhrases,
  say,
  scoreOf,
  type Phrase,
  type Step,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import { claimIn, claimStep, isClaim } from '../lines/answers';
import { guideFor, markStep, PASS_MARK, SET_ASIDE_LINE, type LineGuide } from '../lines/guide';
import { expandVia } from '../lines/prompting';
import { answerStep, byScore, endStep, quoted } from '../steps';
import { REFLEXION_PERFORMERS, PROMPTS } from './performers';

const options = z.strictObject({
  attempts: z
    .int()
    .min(1)
    .max(100)
    .default(5)
    .meta(field(say('Attempts', '尝试次数'))),
  memory: z
    .int()
    .min(1)
    .max(20)
    .default(3)
    .meta(field(say('Criticisms remembered', '记住的批评条数'))),
  check: z
    .enum(['task', 'model'])
    .default('task')
    .meta(
      field(
        say('Who checks', '由谁检验'),
        say(
          'The task’s checker, or a model judge. A task with no checker always gets the judge.',
          '任务自带的检验，或由模型评判。任务无法检验时总是由模型评判。',
        ),
      ),
    ),
});

export const reflexion: Strategy<z.infer<typeof options>> = {
  id: 'reflexion',
  title: say('Reflexion', 'Reflexion（反思）'),
  summary: say(
    'Solves, checks, criticises, and tries again with the criticism.',
    '求解、检验、批评，再带着批评重试。',
  ),
  paper: {
    title: 'Reflexion: Language Agents with Verbal Reinforcement Learning',
    arxiv: '2303.11366',
  },
  differs: say(
    'An attempt is one chain of thought, not an agent’s episode. Code is checked by the given tests, where the paper has the model write its own. As in the paper, an answer key says when to try again, which no search is told: choose the model judge to compare them fairly.',
    '一次尝试是一条思维链，而不是智能体的一整轮行动。代码用给定的测试检验，论文则让模型自己写测试。与论文一样，由标准答案决定何时重试，而各种搜索都看不到它：要公平比较，请改由模型评判。',
  ),
  options,
  pseudocode: [
    {
      id: 'attempt',
      indent: 0,
      text: say('repeat: attempt ← model(problem, criticisms)', '重复：尝试 ← 模型(题目, 批评)'),
    },
    { id: 'check', indent: 1, text: say('check the attempt', '检验这次尝试') },
    { id: 'end', indent: 1, text: say('if it passes, return its answer', '通过则返回它的答案') },
    {
      id: 'criticise',
      indent: 1,
      text: say('criticism ← critic(attempt, feedback)', '批评 ← 批评者(尝试, 反馈)'),
    },
    SET_ASIDE_LINE,
    { id: 'fail', indent: 0, text: say('until the attempts run out', '直到尝试次数用完') },
  ],
  searches: false,
  roles: ['proposer', 'evaluator', 'critic'],
  evaluator: 'none',
  backtracking: 'keep',
  prompts: () => PROMPTS,
  performers: REFLEXION_PERFORMERS,
  readAdded: (_, problem, __, text) => claimIn(text, problem) ?? { kind: 'critique', text },

  next(tree, { attempts: most, memory, check, checks }) {
    // A rejected attempt stays in play, to be criticised like any other failure.
    const guide = guideFor(tree, ({ kind }) => kind === 'critique');
    const marks = markStep(tree.thoughts, guide.wantedMark);
    if (marks) return marks;
    const usable = tree.thoughts.filter(guide.isUsable);
    const claim = usable.find((it) => isClaim(it) && !it.expansions.length);
    if (claim) return claimStep(tree, claim, 'attempt');

    const attempts = usable.filter(({ kind }) => kind === 'attempt');
    const unchecked = attempts.find((it) => !it.judgement && it.userScore === null);
    if (unchecked) return checkStep(unchecked, check === 'model' || !checks);

    // After a person's criticism or backtrack, one more attempt is due whatever came before.
    const request = lastRequest(guide);
    const since = attempts.filter((it) => lastTouched(tree, it) > (request?.seq ?? 0));
    const accepted = since.filter(passes).sort(byScore)[0];
    if (accepted) return acceptStep(accepted);
    if (since.length > 0 && attempts.length >= most) return giveUpStep(attempts);

    const goesBack = request?.backtrack && since.length === 0;
    const reach = goesBack ? attemptOf(tree, tree.thoughts[request.node]) : Infinity;
    const unexplained = attempts.find(
      (it) => it.id <= reach && !passes(it) && !childrenOf(tree, it).some(guide.isUsable),
    );
    if (unexplained) return criticiseStep(guide, unexplained);
    const criticisms = usable.filter(
      (it) => it.kind === 'critique' && attemptOf(tree, it) <= reach,
    );
    return attemptStep(tree, attempts, criticisms.slice(-memory), most);
  },
};

function passes({ userScore, judgement }: Thought): boolean {
  return userScore === null ? judgement?.score === 1 : userScore >= PASS_MARK;
}

/** The id of the attempt that a thought is, or is about; 0 for the problem and notes on it. */
function attemptOf(tree: Tree, thought: Thought): number {
  let at = thought;
  while (at.id > 0 && at.kind !== 'attempt') at = tree.thoughts[at.parents[0]];
  return at.id;
}

function lastRequest({
  tree,
  isUsable,
}: LineGuide): { seq: number; node: number; backtrack: boolean } | undefined {
  return tree.edits
    .map(({ seq, node, inverse }) => ({ seq, node, backtrack: inverse.type === 'backtrack' }))
    .findLast(({ seq, node, backtrack }) => {
      const thought = tree.thoughts[node];
      return isUsable(thought) && (backtrack || thought.bornAt === seq);
    });
}

/** When the attempt was made, or a person last scored or restored it. */
function lastTouched(tree: Tree, { id, bornAt }: Thought): number {
  const edit = tree.edits.findLast(
    ({ node, inverse }) => node === id && inverse.type !== 'backtrack',
  );
  return edit?.seq ?? bornAt;
}

function attemptStep(tree: Tree, attempts: Thought[], memory: Thought[], most: number): Step {
  const number = attempts.length + 1;
  const limit = Math.max(most, number);
  const why = say(
    `Attempt ${number} of ${limit}, with ${counted(memory.length, 'criticism')} in mind.`,
    `第 ${number} 次尝试（最多 ${limit} 次），参考 ${memory.length} 条批评。`,
  );
  const rejected = attempts.filter((it) => it.userScore !== null && !passes(it));
  const args = { memory: idsOf(memory), rejected: idsOf(rejected) };
  const actions = [expandVia(tree, 'attempt', tree.thoughts[0], args)];
  return { line: 'attempt', why, focus: 0, actions };
}

function checkStep(attempt: Thought, judged: boolean): Step {
  const byModel = judged || attempt.final?.right === null;
  const name = quoted(attempt);
  const byTask =
    attempt.final?.expected === undefined
      ? say(`The task’s checker tests ${name}.`, `由任务自带的检验来检查${name}。`)
      : say(
          `The answer key tests ${name}, and so decides whether to try again.`,
          `用标准答案检查${name}，并由此决定是否重试。`,
        );
  const why = byModel
    ? say(`A model judges ${name}. It may be mistaken.`, `由模型评判${name}。它可能判错。`)
    : byTask;
  const action = {
    do: 'score' as const,
    nodes: [attempt.id],
    round: 0,
    via: 'check',
    args: { byModel },
  };
  return { line: 'check', why, focus: attempt.id, actions: [action] };
}

function criticiseStep(guide: LineGuide, attempt: Thought): Step {
  const [name, score] = [quoted(attempt), formatScore(scoreOf(attempt))];
  const why = say(
    `${name} scored ${score} and did not pass. Ask the critic what went wrong.`,
    `${name}得分 ${score}，没有通过。请批评者指出问题所在。`,
  );
  const rejected = idsOf(guide.successorsOf(attempt).filter(guide.isRejected));
  const args = { feedback: feedbackOn(attempt), rejected };
  const actions = [expandVia(guide.tree, 'criticise', attempt, args)];
  return { line: 'criticise', why, focus: attempt.id, actions };
}

function feedbackOn({ userScore, judgement }: Thought): Phrase {
  if (userScore === null) return judgement?.why ?? say('The answer is wrong.', '答案是错的。');
  const score = formatScore(userScore);
  return say(
    `A person rejected it, scoring it ${score} out of 1.`,
    `有人否决了它，打了 ${score} 分（满分 1）。`,
  );
}

function acceptStep(attempt: Thought): Step {
  const step = answerStep(attempt);
  if (attempt.final?.right !== false) return step;
  const lead =
    attempt.userScore === null
      ? say('The model judge passed a wrong attempt.', '模型评判放过了一次错误的尝试。')
      : say('You passed this attempt.', '你让这次尝试通过了。');
  return endStep({ outcome: 'exhausted', node: attempt.id, why: joinPhrases(lead, step.why) });
}

function giveUpStep(attempts: Thought[]): Step {
  const [best] = attempts.toSorted(byScore);
  if (passes(best)) return acceptStep(best);
  const { en, zh = en } = feedbackOn(best);
  const why = say(
    `No attempt passed, out of ${attempts.length}. On the best: ${clip(en, 300)}`,
    `${attempts.length} 次尝试都没有通过。最好的一次：${clip(zh, 300)}`,
  );
  return endStep({ outcome: 'exhausted', node: best.id, why }, 'fail');
}
