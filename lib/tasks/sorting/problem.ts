import { inLanguage, say } from '@/lib/core';
import type { Knowledge, Language, Oracle, Problem, CheckVerdict } from '@/lib/core';
import { describeErrors, errorsIn, sorted, without, written } from './errors';
import { sortingGraph } from './graph';
import { slipAt, slipRate } from './practice';
import { NO_LIST, readNumberList } from './read-list';
import { errorsOf, listOf, numbersOf, type SortState } from './state';

/** A chain of thought writes the sorted list a few numbers at a time. */
const STEP_LENGTH = 4;
const STEP = /^(?:(?:next|接下来)\s?[:：]\s?)?\[?-?\d[-\d\s,.，、e]*\]?[.。]?$/i;

const STEP_FORMAT = say(
  'A step is one line with the next few smallest numbers that are not placed yet, such as "Next: [0, 1, 1, 2]".',
  '每一步写一行，列出尚未排好的数中最小的几个，例如“接下来：[0, 1, 1, 2]”。',
);
const ANSWER_FORMAT = say(
  'the whole sorted list in square brackets, such as [0, 1, 1, 2]',
  '排好的完整列表，放在方括号里，例如 [0, 1, 1, 2]',
);
const JUDGE = say(
  'These numbers were to be put in ascending order, with none lost or added:\n{{numbers}}\n\nThe result:\n{{state}}\n\nCheck the order, and how often each number occurs. Judge how close to right the result is.\n{{format}}',
  '下面这些数需要从小到大排列，不能遗漏或添加：\n{{numbers}}\n\n排列结果：\n{{state}}\n\n请检查顺序和每个数出现的次数，评判结果的正确程度。\n{{format}}',
);
const CONFIDENCE = say(
  'These numbers were to be put in ascending order, with none lost or added:\n{{numbers}}\n\nThe result:\n{{state}}\n\nIs the result right? {{format}}',
  '下面这些数需要从小到大排列，不能遗漏或添加：\n{{numbers}}\n\n排列结果：\n{{state}}\n\n这个结果正确吗？{{format}}',
);

export function sortingProblem(input: number[], language: Language): Problem<SortState> {
  const statement = say(
    `Put these ${input.length} numbers in ascending order, keeping every repeat: ${written(input)}`,
    `把这 ${input.length} 个数按从小到大排列，重复的数全部保留：${written(input)}`,
  );
  const verdictOn = (list: number[]): CheckVerdict => {
    const why = describeErrors(errorsIn(list, input));
    const answer = written(list);
    return { answer, meaning: answer, right: !why, why, picture: { kind: 'bars', values: list } };
  };
  return {
    title: written(input),
    statement: inLanguage(statement, language),
    stepFormat: inLanguage(STEP_FORMAT, language),
    answerFormat: inLanguage(ANSWER_FORMAT, language),
    prompts: { judge: inLanguage(JUDGE, language), confidence: inLanguage(CONFIDENCE, language) },
    variables: (state) => ({ numbers: written(numbersOf(input, state)) }),
    start: { spans: [[0, input.length]], list: null },
    maxDepth: Math.ceil(input.length / STEP_LENGTH) + 1,
    show: (state) => written(listOf(input, state)),
    key: (state) => `${state.spans}:${state.list}`,
    picture: (state) => ({ kind: 'bars', values: listOf(input, state) }),
    isStep: (line) => STEP.test(line.trim()),

    advance(state, step) {
      const numbers = readNumberList(step);
      if (!numbers) return { legal: false, why: NO_LIST };
      const list = [...(state.list ?? []), ...numbers];
      const next: SortState = { spans: state.spans, list };
      if (stillToPlace(input, list).length > 0) next.growing = true;
      const due = written(stillToPlace(input, state.list).slice(0, numbers.length));
      if (due === written(numbers))
        return { legal: true, state: next, text: stepText(numbers, language) };
      const why = say(`The next numbers are ${due}.`, `接下来的数应为 ${due}。`);
      return { legal: false, why, claimed: next };
    },

    standing(state) {
      const isWhole = numbersOf(input, state).length === input.length;
      if (!state.list || state.growing || !isWhole) return { is: 'open' };
      const { answer, right, why } = verdictOn(state.list);
      return { is: 'final', answer, right, why };
    },

    check(answer) {
      const list = readNumberList(answer, input);
      return list ? verdictOn(list) : { answer, meaning: answer, right: false, why: NO_LIST };
    },

    heuristic: (state) =>
      Math.max(0, 1 - errorsOf(input, state).count / numbersOf(input, state).length),
    graph: sortingGraph(input, language),
  };
}

/** A number that was passed over stays lost, as it does for a model that writes from left to right. */
function stillToPlace(input: number[], list: number[] | null): number[] {
  const reached = (list ?? []).reduce((most, number) => Math.max(most, number), -Infinity);
  return sorted(without(input, list ?? []).filter((number) => number >= reached));
}

function stepText(numbers: number[], language: Language): string {
  return inLanguage(say('Next: ', '接下来：'), language) + written(numbers);
}

/** A list is on the way to the answer when it has no error, beyond what is still to be written. */
export function sortingOracle(input: number[]): Oracle<SortState> {
  const truth = sorted(input);
  return (state) => {
    if (!state.list) return 'yes';
    if (state.growing) return state.list.every((it, i) => it === truth[i]) ? 'yes' : 'no';
    return errorsOf(input, state).count === 0 ? 'yes' : 'no';
  };
}

export function sortingKnowledge(input: number[], language: Language): Knowledge<SortState> {
  const next = ({ list }: SortState): number[] => stillToPlace(input, list).slice(0, STEP_LENGTH);
  return {
    moves: (state) => (next(state).length > 0 ? [stepText(next(state), language)] : []),
    slip(state, random) {
      const numbers = next(state);
      if (numbers.length === 0) return undefined;
      return stepText(slipAt(numbers, Math.floor(random() * numbers.length), random), language);
    },
    answer: ({ list }) => written([...(list ?? []), ...stillToPlace(input, list)]),
    rates: () => ({ slip: 1 - (1 - slipRate(input.length)) ** STEP_LENGTH, stray: 0 }),
  };
}
