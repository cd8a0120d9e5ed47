import { columnName } from '@/lib/formats/text/parse-table';

/** What each field may be called, the best name first. */
const NAMES = {
  id: ['id', 'nodeid', 'thoughtid', 'node', '编号'],
  parent: ['parent', 'parentid', 'parentnode', 'pid', '父节点'],
  parents: ['parents', 'parentids', 'otherparents'],
  children: [
    'children',
    'childids',
    'childrenids',
    'childnodes',
    'branches',
    'subthoughts',
    '子节点',
  ],
  text: ['text', 'thought', 'content', 'label', 'state', 'name', '文本', '内容', 'title', 'action'],
  score: ['score', 'value', 'reward', '分数'],
  /** The share of a thought's continuations that ended right: a truth, and no judge's score. */
  successRate: ['mcvalue', 'successrate'],
  status: ['status', '状态'],
  /** Beside a nested tree: what it is about, its answer, and its run's own id. */
  problem: ['problem', 'question', 'input', '问题'],
  expected: ['expected', 'groundtruth', 'groundtruthanswer', 'finalanswer', 'answer', '答案'],
  label: ['id', 'idx', 'questionid', 'problemid'],
};
type Field = keyof typeof NAMES;
type Keys = Partial<Record<Field, string>>;

/** The rows of a file mostly have the same names, and there may be a million. */
let last: { names: string[]; keys: Keys } = { names: [], keys: {} };

/** Which of these names stands for each field. */
export function keysAmong(names: string[]): Keys {
  const isSame = (name: string, index: number): boolean => name === last.names[index];
  if (names.length === last.names.length && names.every(isSame)) return last.keys;
  const written = new Map(names.map((name) => [columnName(name), name]));
  const found = Object.entries(NAMES).flatMap(([field, known]) => {
    const name = known.find((it) => written.has(it));
    return name ? [[field, written.get(name)]] : [];
  });
  last = { names, keys: Object.fromEntries(found) };
  return last.keys;
}

export function keysOf(record: object): Keys {
  return keysAmong(Object.keys(record));
}

export function fieldValue(record: Record<string, unknown>, field: Field): unknown {
  const key = keysOf(record)[field];
  return key === undefined ? undefined : record[key];
}
