import {
  counted,
  idsOf,
  say,
  type Draft,
  type Problem,
  type Step,
  type Thought,
  type Tree,
} from '@/lib/core';
import { claimIn, claimStep, isClaim } from '../lines/answers';
import { guideFor, markStep, rejectedAlong, type LineGuide } from '../lines/guide';
import { expandVia } from '../lines/prompting';
import { answerStep, endStep, quoted } from '../steps';
import { stuck } from './progress';
import { readTextTurn } from './read-turn';
import { actionDraft, trailOf, turnsOf, type Trail } from './trail';

interface Limits {
  /** The most turns, and the option that sets it. */
  most: number;
  option: string;
  judge?: boolean;
}

/** The next step of an agent: run the waiting calls, or end, or give the model another turn. */
export function nextAgentStep(tree: Tree, { most, option, judge }: Limits): Step {
  const guide = guideFor(tree);
  const marks = markStep(tree.thoughts, guide.wantedMark);
  if (marks) return marks;
  const trail = trailOf(guide);
  const [tip] = trail.tips;
  if (trail.waiting.length > 0) return actStep(guide, trail);
  if (tip.final) return answerStep(tip);
  if (isClaim(tip)) return claimStep(tree, tip, 'turn');

  const last = trail.tips[trail.tips.length - 1];
  const unjudged = last.kind === 'observation' && !last.judgement && last.userScore === null;
  if (judge && unjudged && !last.byUser) return judgeStep(trail, last);

  // Whatever a person adds or returns to earns another turn, and a fresh count of idle ones.
  const turns = turnsOf(trail.thoughts).filter(([first]) => !first.byUser);
  const helpedAt = trail.thoughts.reduce(
    (seq, it) => Math.max(seq, it.byUser ? it.bornAt : 0, guide.returnedTo(it)),
    0,
  );
  const since = turns.filter(([first]) => first.bornAt > helpedAt);
  const why = stuck(since);
  if (why) return endStep({ outcome: 'exhausted', why }, 'stop');
  const limit = tree.spec.budget.iterations ?? most;
  if (turns.length >= limit && since.length > 0) return limitStep(limit, option);
  return turnStep(guide, trail, turns.length + 1, limit);
}

function turnStep(
  guide: LineGuide,
  { thoughts, tips }: Trail,
  number: number,
  limit: number,
): Step {
  const { tree } = guide;
  const rejected = rejectedAlong(guide, [tree.thoughts[0], ...thoughts]);
  const seen = thoughts.filter(({ kind }) => kind === 'observation').length;
  const most = Math.max(limit, number);
  const why = say(
    `Turn ${number} of at most ${most}: the model goes on, with ${counted(seen, 'observation')} so far.`,
    `第 ${number} 轮（最多 ${most} 轮）：模型根据已有的 ${seen} 条观察结果继续。`,
  );
  const args = { trail: idsOf(thoughts), tips: idsOf(tips), rejected };
  return {
    line: 'turn',
    why,
    focus: tips[0].id,
    actions: [expandVia(tree, 'turn', tips[0], args)],
  };
}

function actStep(guide: LineGuide, { thoughts, waiting }: Trail): Step {
  const { length } = waiting;
  const why =
    length === 1
      ? say(
          `Run ${quoted(waiting[0])}, and observe the result.`,
          `执行${quoted(waiting[0])}，观察结果。`,
        )
      : say(`Run ${length} tool calls in parallel.`, `并行执行 ${length} 次工具调用。`);
  const actions = waiting.map((action) => {
    // A person who returns to an action wants it run again, whatever they made of it before.
    const rejected = guide
      .successorsOf(action)
      .filter((it) => guide.isRejected(it) && it.bornAt > guide.returnedTo(action));
    return expandVia(guide.tree, 'act', action, {
      trail: idsOf(thoughts),
      rejected: idsOf(rejected),
    });
  });
  return { line: 'act', why, focus: waiting[0].id, actions };
}

function judgeStep({ thoughts }: Trail, observation: Thought): Step {
  const name = quoted(observation);
  const why = say(`A model judges whether ${name} is progress.`, `由模型评判${name}是否算有进展。`);
  const args = { trail: idsOf(thoughts) };
  return {
    line: 'judge',
    why,
    actions: [{ do: 'score', nodes: [observation.id], round: 0, via: 'judge', args }],
  };
}

function limitStep(limit: number, option: string): Step {
  const why = say(
    `No answer came in ${counted(limit, 'turn')} (${option}). Resume with a larger budget.iterations to go on.`,
    `${limit} 轮之内没有得出答案（${option}）。调高 budget.iterations 后可以继续。`,
  );
  return endStep({ outcome: 'budget', why }, 'stop');
}

const OBSERVATION = /^(?:observation|观察(?:结果)?) ?[:：]\s*/i;

/** Under an action, a person's text is its result. Elsewhere its label says what it is. */
export function readAddedTurn(_: Tree, problem: Problem, parent: Thought, text: string): Draft[] {
  if (parent.kind === 'action' || OBSERVATION.test(text)) {
    return [{ kind: 'observation', text: text.replace(OBSERVATION, '') }];
  }
  const { call, thought, invented, others = [] } = readTextTurn(text);
  if (!call) return [claimIn(text, problem) ?? { kind: 'thought', text }];
  // Only the first call is run, and what follows it stays on its card.
  const action = actionDraft(call);
  const rest = [...others.map((it) => actionDraft(it).text), ...(invented ? [invented] : [])];
  const said: Draft[] = thought ? [{ kind: 'thought', text: thought }] : [];
  return [...said, { ...action, text: [action.text, ...rest].join('\n') }];
}
