import { inLanguage, say } from '@/lib/core';
import type { Decomposition, Json, Language, Phrase, Transformation } from '@/lib/core';
import { describeErrors, written } from './errors';
import { rehearseMerge, rehearseRefine, rehearseSort } from './practice';
import { NO_LIST, readNumberList } from './read-list';
import { errorsOf, listOf, numbersOf, type SortState } from './state';

/** A part is at most this long by default, which a model sorts with few mistakes. */
const PART_LENGTH = 8;

const PROMPTS: Record<Transformation, Phrase> = {
  generate: say(
    'Put these {{count}} numbers in ascending order. A number that occurs several times must occur just as often in your list.\n\n{{numbers}}\n\nReply with the ordered list alone, in square brackets.',
    '把下面 {{count}} 个数按从小到大排列。重复出现的数，在结果中也要出现同样的次数。\n\n{{numbers}}\n\n只回复排好的列表，放在方括号里。',
  ),
  aggregate: say(
    'Each list below is in ascending order. Interleave them into one ascending list, by always taking the smallest number that is at the front of any list. Lose no number and add none.\n\n{{inputs}}\n\nReply with the joined list alone, in square brackets.',
    '下面每个列表都已从小到大排好。请每次取各列表最前面的数中最小的一个，把它们并成一个从小到大的列表，不要遗漏，也不要添加。\n\n{{inputs}}\n\n只回复合并后的列表，放在方括号里。',
  ),
  refine: say(
    'Someone tried to put {{count}} numbers in ascending order, and may have dropped, repeated or misplaced some.\n\nThe numbers: {{numbers}}\nTheir attempt: {{inputs}}\n\nCount how often each number occurs in both, and look for neighbours that are out of order. End with the line "Answer:" and the corrected list in square brackets.',
    '有人尝试把 {{count}} 个数从小到大排列，但可能漏掉、重复或放错了一些数。\n\n原来的数：{{numbers}}\n排列结果：{{inputs}}\n\n请核对每个数在两边出现的次数，并检查相邻的数是否颠倒。最后一行写“答案：”，后面是改正后的列表，放在方括号里。',
  ),
};

export function sortingGraph(input: number[], language: Language): Decomposition<SortState> {
  const usualParts = Math.max(2, Math.ceil(input.length / PART_LENGTH));
  const numbersIn = (inputs: SortState[]): number[] => numbersOf(input, { spans: joined(inputs) });
  const listsIn = (inputs: SortState[]): number[][] => inputs.map((it) => listOf(input, it));
  return {
    plan: planFor(usualParts),

    split(wanted = usualParts) {
      const parts = Math.min(wanted, input.length);
      const edge = (i: number): number => Math.round((i * input.length) / parts);
      return Array.from({ length: parts }, (_, i) => {
        const state: SortState = { spans: [[edge(i), edge(i + 1)]], list: null };
        const headline = inLanguage(
          say(`Part ${i + 1} of ${parts}`, `第 ${i + 1}/${parts} 段`),
          language,
        );
        return { state, text: written(listOf(input, state)), headline };
      });
    },

    prompt(transformation, inputs) {
      const numbers = numbersIn(inputs);
      const variables = {
        numbers: written(numbers),
        count: String(numbers.length),
        inputs: listsIn(inputs).map(written).join('\n'),
      };
      return { template: inLanguage(PROMPTS[transformation], language), variables };
    },

    read(inputs, reply) {
      const list = readNumberList(reply, numbersIn(inputs));
      if (!list) return { legal: false, why: NO_LIST };
      const state = { spans: joined(inputs), list };
      return {
        legal: true,
        state,
        text: written(list),
        flaw: describeErrors(errorsOf(input, state)),
      };
    },

    rehearse(transformation, inputs, stage) {
      if (transformation === 'generate') return rehearseSort(numbersIn(inputs), stage);
      const lists = listsIn(inputs);
      // Rival versions of the same numbers are not added together, but checked against the input.
      const areRivals = joined(inputs).length < inputs.flatMap(({ spans }) => spans).length;
      if (transformation === 'aggregate' && !areRivals) return rehearseMerge(lists, stage);
      return rehearseRefine(lists[0], numbersIn(inputs), stage);
    },
  };
}

function joined(states: SortState[]): SortState['spans'] {
  const spans = new Map(states.flatMap((state) => state.spans));
  return [...spans].sort(([a], [b]) => a - b);
}

/** A merge sort in which every piece of work is tried several times, and the best try goes on. */
function planFor(parts: number): Json {
  const select: Json[] = [{ op: 'score' }, { op: 'keep-best', count: 1 }];
  return [
    { op: 'split', parts },
    { op: 'generate', samples: 3 },
    ...select,
    {
      op: 'repeat',
      times: Math.ceil(Math.log2(parts)),
      do: [{ op: 'aggregate', inputs: 2, samples: 3 }, ...select],
    },
    { op: 'repeat', times: 2, do: [{ op: 'refine', samples: 2, below: 1 }, ...select] },
  ];
}
