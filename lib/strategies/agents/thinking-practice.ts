import {
  inLanguage,
  say,
  type Json,
  type Problem,
  type Rehearsal,
  type Thought,
  type ToolMove,
} from '@/lib/core';
import { finalAnswer, rehearseChain } from '@/lib/reasoning';
import { calculator, THINKING_TOOL, type Arguments } from '@/lib/tools';
import { avoiding, rehearseSolution } from '../lines/practice';
import { toldIn, type SentThought } from './thinking';
import { exchangesIn, metaOf } from './trail';
import type { TurnContext } from './turn-drafts';

/** The practice model fits a line into about this many thoughts, and changes its mind this often. */
const THOUGHTS_A_LINE = 10;
const MOST_CHANGES = 5;
const OVERLOOKS = 0.3;

/**
 * The practice model's use of the thinking tool. It revises a step that broke a rule and branches
 * away from one that leads nowhere, when it notices. `planned` is its move with the other tools.
 */
export function rehearseThinkingTool(
  given: Rehearsal,
  { context, trail }: TurnContext,
  planned: ToolMove | undefined,
  rejected: Thought[],
): ToolMove {
  const { problem, spec } = context;
  const stage = avoiding(given, problem, rejected);
  const told = toldIn(context, trail);
  const last = told.at(-1);
  const think = (thought: string, more: Arguments = {}): ToolMove => {
    const thoughtNumber = told.length + 1;
    const totalThoughts = Math.max(thoughtNumber, Math.min(problem.maxDepth + 1, 5));
    const args = { thought, thoughtNumber, totalThoughts, nextThoughtNeeded: true, ...more };
    return { thought: '', uses: [{ name: THINKING_TOOL, args }] };
  };

  // What must be looked up is thought about and then done. Arithmetic it does in its head.
  const looksUp = (name: string): boolean => name !== calculator.name && name !== THINKING_TOOL;
  const used = [
    ...exchangesIn(trail).map(({ call }) => call),
    ...(planned && 'uses' in planned ? planned.uses : []),
  ];
  if (planned && used.some(({ name }) => looksUp(name))) {
    if (trail.length > 0 && metaOf(trail[trail.length - 1]).told)
      return { ...planned, thought: '' };
    return think(planned.thought, { nextThoughtNeeded: 'uses' in planned });
  }

  const state = last?.state ?? problem.start;
  if (last?.args.nextThoughtNeeded === false) {
    return { thought: '', answer: rehearseSolution(stage, problem, last.before, rejected).answer };
  }
  const stride = Math.ceil(problem.maxDepth / THOUGHTS_A_LINE);
  const stepsFrom = (from: Json): string =>
    rehearseChain(stage, problem, from, stride)
      .steps.filter((it) => !finalAnswer(it))
      .join('\n');

  const change = last && changeOfMind(stage, problem, told, last);
  const changed = change && stepsFrom(change.from);
  if (change && changed) return think(changed, change.fields);
  const steps = stepsFrom(state);
  const enough = say('That is as far as it goes, so I can answer.', '已经推到头了，可以作答了。');
  return steps
    ? think(steps)
    : think(inLanguage(enough, spec.language), { nextThoughtNeeded: false });
}

function changeOfMind(
  { oracle, random, rate }: Rehearsal,
  problem: Problem,
  told: SentThought[],
  last: SentThought,
): { from: Json; fields: Arguments } | undefined {
  const changes = told.filter(({ args }) => args.isRevision || args.branchFromThought).length;
  if (changes >= MOST_CHANGES || random() < rate('misjudgements', OVERLOOKS)) return undefined;
  const revise = ({ before, args }: SentThought) => ({
    from: before,
    fields: { isRevision: true, revisesThought: args.thoughtNumber },
  });
  const [step] = String(last.args.thought).split('\n');
  if (!problem.advance(last.before, step).legal) return revise(last);
  if (oracle(last.state) !== 'no') return undefined;
  const sound = told.findLast(({ state }) => oracle(state) === 'yes');
  if (!sound) return revise(told[0]);
  const fields = { branchFromThought: sound.args.thoughtNumber, branchId: `try-${changes + 2}` };
  return { from: sound.state, fields };
}
