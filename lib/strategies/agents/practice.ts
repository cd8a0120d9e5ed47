import {
  inLanguage,
  say,
  type Phrase,
  type Rehearsal,
  type Sample,
  type Thought,
  type ToolMove,
  type ToolUse,
} from '@/lib/core';
import { rehearseChain } from '@/lib/reasoning';
import { COMPLETE, SOLVED, THINKING_TOOL, TRY_STEPS } from '@/lib/tools';
import { rehearseSolution, soundSteps, stateAfter } from '../lines/practice';
import { writeTurn } from './conversation';
import { rehearseThinkingTool } from './thinking-practice';
import { exchangesIn, type ToolExchange } from './trail';
import type { TurnContext } from './turn-drafts';

/** How many lines the practice model tries on a puzzle before it answers anyway. */
const MOST_TRIES = 6;
const RATES = { noLabel: 0.03, wrongName: 0.04, repeats: 0.04, keepsRepeating: 0.3 };

/** The practice model's next turn. All that it knows of the tools is what the trail observed. */
export function rehearseTurn(stage: Rehearsal, setting: TurnContext, rejected: Thought[]): Sample {
  const { context, calling, thinks, trail, round } = setting;
  const { random, rate } = stage;
  const exchanges = exchangesIn(trail).filter(({ call }) => call.name !== THINKING_TOOL);
  const planned = plannedMove(stage, exchanges);
  const move = thinks
    ? rehearseThinkingTool(stage, setting, planned, rejected)
    : (planned ?? unplannedMove(stage, setting, exchanges, rejected));
  if ('answer' in move) {
    const thought = calling === 'text' ? writeTurn(move.thought, []) : move.thought;
    return { text: `${thought}\nFinal Answer: ${move.answer}`.trim() };
  }

  let { thought } = move;
  let calls = move.uses.map(({ name, args }, i) => ({
    id: `call_${round}_${i}`,
    name,
    arguments: JSON.stringify(args),
  }));
  const [last, before] = exchanges.toReversed().map(({ call }) => call);
  // An error puts it on its guard for a turn.
  const careless = !thinks && !exchanges.at(-1)?.result?.failed;
  const looping = before?.name === last?.name && before?.arguments === last?.arguments;
  if (
    careless &&
    last &&
    random() < rate('misses', looping ? RATES.keepsRepeating : RATES.repeats)
  ) {
    thought = inLanguage(
      say('Let me check that once more.', '我再确认一遍。'),
      context.spec.language,
    );
    calls = [{ ...last, id: calls[0].id }];
  } else if (careless && random() < rate('slips', RATES.wrongName)) {
    calls[0].name += '_tool';
  }
  if (calling === 'functions') return { text: thought, toolCalls: calls };
  const forgets = random() < rate('unreadable', RATES.noLabel);
  return { text: writeTurn(thought, forgets ? [] : calls.slice(0, 1)) };
}

function plannedMove({ knowledge }: Rehearsal, exchanges: ToolExchange[]): ToolMove | undefined {
  return knowledge.withTools?.(({ name, args }: ToolUse) => {
    const same = exchanges.findLast(
      ({ call, result }) =>
        call.name === name && call.arguments === JSON.stringify(args) && !result?.failed,
    );
    return same?.result?.text;
  });
}

/** On a puzzle it tries lines until the tool says that one works. With no such tool it just answers. */
function unplannedMove(
  stage: Rehearsal,
  { context: { problem, spec }, offers }: TurnContext,
  exchanges: ToolExchange[],
  rejected: Thought[],
): ToolMove {
  if (!offers.some(({ name }) => name === TRY_STEPS)) {
    const { steps, answer } = rehearseSolution(stage, problem, problem.start, rejected);
    return { thought: steps.join('\n'), answer };
  }
  const think = (phrase: Phrase): string => inLanguage(phrase, spec.language);
  const tries = exchanges.filter(({ call, result }) => call.name === TRY_STEPS && !result?.failed);
  const last = tries.at(-1);
  const steps = stepsIn(last);
  const solved = [SOLVED, COMPLETE].some((it) => last?.result?.text === think(it));
  if (solved || tries.length >= MOST_TRIES) {
    const answer = stage.knowledge.answer(stateAfter(problem, problem.start, steps), stage.random);
    const thought = solved
      ? say('The tool says that this line works.', '工具说这条路走得通。')
      : say('Nothing has worked, so I give my last try.', '都没有成功，只好给出最后一次的结果。');
    return { thought: think(thought), answer };
  }

  const kept = steps.slice(0, soundSteps(stage, problem, steps));
  const from = stateAfter(problem, problem.start, kept);
  const more = rehearseChain(stage, problem, from).steps;
  const thought = last
    ? say(
        `That failed. I keep ${kept.length} of its steps and go another way.`,
        `这样不行。我保留前 ${kept.length} 步，换一条路。`,
      )
    : say('I will try a line, and see what the rules say.', '我先试一条路，看看规则怎么说。');
  return {
    thought: think(thought),
    uses: [{ name: TRY_STEPS, args: { steps: [...kept, ...more] } }],
  };
}

/** The steps of one of its own tries. A person's may be written in any way, and counts as none. */
function stepsIn(exchange: ToolExchange | undefined): string[] {
  try {
    return (JSON.parse(exchange?.call.arguments ?? '').steps as unknown[]).map(String);
  } catch {
    return [];
  }
}
