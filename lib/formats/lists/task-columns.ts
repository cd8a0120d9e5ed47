import { isInputError, say, type Phrase, type Task } from '@/lib/core';
import { readQuestion } from '@/lib/tasks/question/input';
import { isRecord } from '../text/parse-json';
import { EXPECTED, ID_NAMES, names, PROBLEM, type Names } from './names';
import { cellText, unpacked } from './sheet';

export interface ListField {
  id: string;
  label: Phrase;
  names: Names;
  /** Columns that together make the field, such as n1 to n4. */
  parts?: RegExp;
}

/** A row's value for each field that it fills. */
export type RowValues = Record<string, unknown> & { problem: string };

/** What a task takes from a table, and how it makes its input of a row. */
export interface TaskColumns {
  task: Task;
  fields: ListField[];
  /** Any `text` is a problem, so only a header can say where it is. Other tasks know their own. */
  reads: 'text' | 'numbers' | 'puzzle';
  /** What stands between the cells of a problem that takes several columns. */
  between?: string;
  input(values: RowValues): string;
}

const field = (id: string, label: Phrase, ...patterns: string[]): ListField => ({
  id,
  label,
  names: names(...patterns),
});

function problem(own?: string, parts?: RegExp): ListField {
  const known = own ? names(`${own}|${PROBLEM[0].source}`, PROBLEM[1].source) : PROBLEM;
  return { id: 'problem', label: say('Problem', '题目'), names: known, parts };
}

const expected: ListField = {
  id: 'expected',
  label: say('Expected answer', '预期答案'),
  names: EXPECTED,
};
const stages = field('stages', say('Stages', '阶段'), 'stages|steps|阶段|步骤');
const NUMBER_COLUMN = /^(?:[a-f]|(?:n|x|num|number|card|数|数字)\d+)$/;

/** A list as text, with `between` its items. */
function listed(value: unknown, between: string): string {
  const list = unpacked(value);
  return Array.isArray(list) ? list.map(cellText).join(between) : cellText(value);
}

function labelled(label: string, value: unknown): string {
  return value === undefined ? '' : `\n${label}:\n${listed(value, '\n')}`;
}

function asJson(values: Record<string, unknown>): string {
  const isWhole = (name: string): boolean => ['problem', 'code', 'title'].includes(name);
  const entries = Object.entries(values).map(([name, it]) => [
    name,
    isWhole(name) ? it : unpacked(it),
  ]);
  return JSON.stringify(Object.fromEntries(entries));
}

const COLUMNS: Record<string, Omit<TaskColumns, 'task'>> = {
  game24: {
    reads: 'numbers',
    fields: [
      problem('numbers|nums|cards|hand|数字', NUMBER_COLUMN),
      field(
        'target',
        say('Target', '目标'),
        '(?:target|goal)(?:number|value)?|make|目标[值数]?|ziel|cible|objetivo',
      ),
    ],
    input: ({ problem, target }) =>
      target === undefined ? problem : `${problem} = ${cellText(target)}`,
  },
  sorting: {
    reads: 'numbers',
    fields: [problem('numbers|nums|list|array|unsorted|values|数字', NUMBER_COLUMN)],
    input: ({ problem }) => problem,
  },
  sudoku: {
    reads: 'numbers',
    fields: [problem('grid|board|sudoku|quiz|quizzes|数独')],
    input: ({ problem }) => problem,
  },
  jumps: {
    reads: 'numbers',
    fields: [
      problem('numbers'),
      field('start', say('Start', '起点'), '(?:start|from)(?:year)?|起点|起始年份'),
      field('goal', say('Goal', '目标'), '(?:goal|target|to|end)(?:year)?|目标|终点|目标年份'),
      {
        ...field('jumps', say('Jumps', '跳跃'), 'jumps?|steps|跳跃'),
        parts: /^(?:jump|j|跳跃)\d+$/,
      },
    ],
    input: ({ problem, start, goal, jumps }) =>
      [problem, start, goal, jumps]
        .map((it) => listed(it, ' '))
        .filter(Boolean)
        .join(' '),
  },
  river: {
    reads: 'puzzle',
    between: ', ',
    fields: [
      problem('items|物品'),
      field('conflicts', say('Conflicts', '冲突'), 'conflicts?|冲突'),
      field('capacity', say('Boat’s capacity', '船的容量'), '(?:boat)?capacity|boat|容量'),
    ],
    input({ problem, conflicts, capacity }) {
      const [items, pairs] = [unpacked(problem), unpacked(conflicts)];
      if (conflicts === undefined && capacity === undefined) return problem;
      if (Array.isArray(items) && typeof pairs !== 'string') {
        return JSON.stringify({ items, conflicts: pairs, capacity: Number(capacity ?? 1) });
      }
      const rules = Array.isArray(pairs) ? pairs.map((it) => listed(it, ' > ')).join(', ') : pairs;
      const boat = capacity === undefined ? '' : `\nboat ${cellText(capacity)}`;
      return `${listed(items, ', ')}${rules ? `\nconflicts: ${cellText(rules)}` : ''}${boat}`;
    },
  },
  crossword: {
    reads: 'puzzle',
    fields: [
      problem('clues|提示', /^(?:[hv][1-5]|clue\d+)$/),
      field('grid', say('Solution', '答案'), 'grid|solution|answers?|答案'),
    ],
    input({ problem, grid }) {
      if (grid === undefined) return problem;
      if (!Array.isArray(unpacked(problem))) return `${problem}\n${listed(grid, '')}`;
      return asJson({ clues: problem, grid });
    },
  },
  code: {
    reads: 'puzzle',
    fields: [
      problem('(?:buggy|faulty)?(?:code|function)|代码'),
      field('tests', say('Tests', '测试'), 'tests?|testcases|testlist|测试'),
      field('description', say('Description', '说明'), 'description|说明'),
      field('solution', say('Working version', '正确版本'), 'solution|fixed(?:code)?'),
    ],
    input: ({ problem, ...rest }) =>
      rest.tests === undefined ? problem : asJson({ code: problem, ...rest }),
  },
  writing: {
    reads: 'text',
    fields: [
      problem('request|写作要求'),
      field('endings', say('Endings', '结尾句'), 'endings?|结尾句?'),
    ],
    input: ({ problem, endings }) => problem + labelled('Endings', endings),
  },
  planning: {
    reads: 'text',
    fields: [problem('goals?|objectives?|目标'), stages],
    input: ({ problem, stages }) => problem + labelled('Stages', stages),
  },
  question: {
    reads: 'text',
    fields: [
      problem(),
      expected,
      field(
        'choices',
        say('Choices', '选项'),
        '(?:answer)?(?:choices|options)|targetscores|multiplechoicetargets|选项',
      ),
      field('context', say('Passage', '背景材料'), 'context|passage|材料|背景'),
    ],
    input({ problem, context, expected, choices }) {
      if ([context, expected, choices].every((it) => it === undefined)) return problem;
      // The cell may carry an answer of its own, which must not go out as part of the question.
      const own = readQuestion(problem);
      const carries = problem.startsWith('{') || own.accepted.some((it) => it === expected);
      const asked = [listed(context, '\n'), carries ? own.question : problem].filter(Boolean);
      const answer = expected ?? (carries && own.accepted.length > 0 ? own.accepted : undefined);
      return JSON.stringify({ question: asked.join('\n\n'), expected: answer, choices });
    },
  },
  custom: {
    reads: 'text',
    fields: [
      problem(),
      expected,
      stages,
      field('title', say('Title', '标题'), 'title'),
      field('prompts', say('Prompts', '提示词'), 'prompts'),
      field('checker', say('Checker', '检验方式'), 'checker'),
      field('result', say('Result', '结果形式'), 'result'),
      field('version', say('Version', '版本'), 'version'),
    ],
    input({ problem, expected, stages, version, ...rest }) {
      if (Object.values({ expected, stages, ...rest }).every((it) => it === undefined))
        return problem;
      const [file, list] = [unpacked(problem), unpacked(stages)];
      return asJson({
        ...(isRecord(file) ? file : { problem }),
        ...(version !== undefined && { version: Number(version) }),
        ...(expected !== undefined && { checker: { kind: 'equals', answer: expected } }),
        ...(stages !== undefined && {
          stages: typeof list === 'string' ? list.split(/\s*[,;，；、\n]\s*/) : list,
        }),
        ...rest,
      });
    },
  },
};

export function columnsFor(task: Task): TaskColumns {
  const plain = {
    reads: 'text',
    fields: [problem()],
    input: (it: RowValues) => it.problem,
  } as const;
  const own = COLUMNS[task.id] ?? plain;
  const id = { id: 'id', label: say('Id', '编号'), names: ID_NAMES };
  return { ...own, task, fields: [...own.fields, id] };
}

export function fieldNames({ fields }: TaskColumns, id: string): Names {
  return fields.find((it) => it.id === id)?.names ?? [];
}

export function accepts({ task }: TaskColumns, input: string): boolean {
  try {
    return input !== '' && Boolean(task.open(input, 'en'));
  } catch (error) {
    if (isInputError(error)) return false;
    throw error;
  }
}
