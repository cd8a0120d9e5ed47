import { say, type Phrase } from '@/lib/core';
import { isChat } from '@/lib/formats/lists/records';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { columnName } from '@/lib/formats/text/parse-table';
import { isBlank, unpackedList, unpackedTexts, verdictOf } from './cells';
import { marksAnswer } from './check-answers';
import type { Field } from './field-map';
import { valueAt } from './paths';
import type { Rows } from './rows';

export type Paths = Partial<Record<Field, string[]>>;

const words = (text: string): string[] => text.split(' ');
const TEXTS =
  'completions responses generations outputs samples candidates solutions rollouts attempts ' +
  'generatedresponses generatedsolutions modeloutputs modelresponses predictions completion ' +
  'response generation output modeloutput modelresponse generatedtext generatedsolution ' +
  'modelsolution candidate 回答 回复';

/** What each field may be called, the best name first, as `columnName` writes it. */
const NAMES = {
  problem: words(
    'problem question prompt input query instruction problemtext questiontext 题目 问题',
  ),
  expected: words(
    'expected expectedanswer groundtruthanswer gtanswer goldanswer referenceanswer correctanswer ' +
      'trueanswer groundtruth gt gold target answerkey 标准答案 参考答案 正确答案',
  ),
  choices: words('choices options 选项'),
  completions: words(TEXTS),
  steps: words('steps solutionsteps reasoningsteps steplist 步骤'),
  scores: words(
    'scores stepscores prmscores steprewards rewards rmscores verifierscores judgescores ' +
      'aggscores score reward prmscore rmscore rewardscore verifierscore judgescore 分数 得分',
  ),
  correct: words(
    'correct iscorrect finalanswercorrect answercorrect correctness corrects iscorrects 是否正确',
  ),
  label: words(
    'label mistakeindex firsterror firsterrorstep firsterrorindex firstwrongstep errorstep errorindex',
  ),
  labels: words('labels steplabels ratings stepratings'),
  id: words('id uid uuid sampleid solutionid completionid idx index 编号'),
  problemId: words('problemid questionid uniqueid taskid qid promptid 题号'),
  model: words('model generator modelname'),
};
/** Each of these is the reference in one project, and the model's own in another. */
const MAYBE_EXPECTED = words('answer finalanswer 答案 reference referencesolution solution');
const MAYBE_TEXT = words('solution prediction sample text content reasoning answer');
const ITEM_TEXT = [...words('text content step'), ...NAMES.completions, 'solution'];

/** Whether these could be the names of a row's fields. */
export function namesProblem(names: string[]): boolean {
  return names.length > 1 && names.some((name) => NAMES.problem.includes(columnName(name)));
}

/** The shallowest path that ends in the best of the names. */
export function pathNamed(paths: string[], names: string[]): string | undefined {
  const lastName = (path: string): string => columnName(path.split('.').at(-1) ?? '');
  const ranked = paths
    .map((path) => ({ path, depth: path.split('.').length, rank: names.indexOf(lastName(path)) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.depth - b.depth || a.rank - b.rank);
  return ranked[0]?.path;
}

export const SCORE_NAMES = NAMES.scores;
export const ID_NAMES = [...NAMES.id, ...NAMES.problemId];

/** Finds the fields that `given` leaves out. `doubts` says where another reading is as likely. */
export function guessFields(rows: Rows, given: Paths): { paths: Paths; doubts: Phrase[] } {
  const paths: Paths = { ...given };
  const doubts: Phrase[] = [];
  const valuesAt = (path: string): unknown[] =>
    rows.first.map((row) => valueAt(row, path)).filter((value) => !isBlank(value));
  const valuesOf = (field: Field): unknown[] => paths[field]?.flatMap(valuesAt) ?? [];
  const has = (field: Field): boolean => Boolean(paths[field]?.length);
  const isText = (path: string): boolean =>
    valuesAt(path).every((value) => {
      const inner = unpackedTexts(value);
      return isChat(inner) || [inner].flat().every((it) => !isRecord(it));
    });
  const plain = rows.paths.filter((path) => !path.includes('*'));
  const find = (field: Field, names: string[], among = plain): string | undefined => {
    if (paths[field]) return undefined;
    const taken = Object.values(paths).flat();
    const free = among.filter((it) => !taken.includes(it));
    const path = pathNamed(free, names);
    if (path !== undefined) paths[field] = [path];
    return path;
  };
  const move = (from: Field, to: Field, meaning: Phrase): void => {
    if (given[from] || paths[to]) return;
    doubts.push(takenFor(paths[from]![0], meaning));
    paths[to] = paths[from];
    delete paths[from];
  };

  const texts = plain.filter(isText);
  find('problem', NAMES.problem, texts);
  find('expected', NAMES.expected, texts);
  const itemsOf = (names: string[]): string[] =>
    rows.paths.filter((path) => {
      const holder = path.split('*')[0].slice(0, -1);
      return path.includes('*') && (holder === '' || names.includes(columnName(holder)));
    });
  if (!has('completions') && !find('steps', NAMES.steps, texts)) {
    const inSteps = itemsOf(NAMES.steps).filter((path) => !path.startsWith('*'));
    find('steps', ITEM_TEXT, inSteps.filter(isText));
  }
  if (!has('steps') && !find('completions', NAMES.completions, texts)) {
    const inItems = itemsOf([...NAMES.completions, 'choices']).filter(isText);
    const loose = find('completions', ITEM_TEXT, inItems) ? undefined : looseText();
    if (loose) doubts.push(takenFor(loose, say('the model’s solution', '模型的解答')));
  }
  function looseText(): string | undefined {
    // With no key beside it, "answer" is the key of a list of problems, which has no solutions.
    const names = MAYBE_TEXT.filter((name) => name !== 'answer' || has('expected'));
    return find('completions', names, texts);
  }

  // What is said of each item stands beside the item's text, or else in a list of its own.
  const text = (paths.steps ?? paths.completions)?.[0] ?? '';
  const holder = text.slice(0, text.lastIndexOf('*') + 1);
  const beside = holder ? rows.paths.filter((path) => path.startsWith(`${holder}.`)) : [];
  find('scores', NAMES.scores, beside);
  if (has('steps')) find('labels', [...NAMES.labels, 'label', 'rating', ...NAMES.correct], beside);
  else find('correct', [...NAMES.correct, 'label'], beside);
  for (const field of ['scores', 'correct', 'labels', 'id', 'problemId'] as const) {
    if (field !== 'labels' || !(has('label') || has('label1'))) find(field, NAMES[field], texts);
  }
  if (!has('labels') && !has('label1')) find('label', NAMES.label, texts);
  find('model', NAMES.model, texts);
  const isList = (value: unknown): boolean => Array.isArray(unpackedTexts(value));
  const lists = texts.filter((path) => valuesAt(path).some(isList));
  find('choices', NAMES.choices, lists);

  const isMany = valuesOf('completions').some(isList) || (paths.completions?.length ?? 0) > 1;
  const marks = (field: Field): unknown[] =>
    valuesOf(field).flatMap((it) => [unpackedList(it)].flat(2));
  const isWord = (mark: unknown): boolean =>
    typeof verdictOf(mark) === 'boolean' && !/\d/.test(asText(mark));
  const RIGHT = say('whether each answer is right', '每个答案是否正确');
  if (has('scores') && marks('scores').length > 0 && marks('scores').every(isWord)) {
    move('scores', 'correct', RIGHT);
  }
  if (has('label') && valuesOf('label').some((it) => Array.isArray(unpackedList(it)))) {
    const areMarks = marks('label').every((mark) => verdictOf(mark) !== undefined);
    if (!given.label && areMarks) [paths.labels, paths.label] = [paths.label, undefined];
  } else if (has('label')) {
    const isVerdict = (mark: unknown): boolean =>
      isWord(mark) || (!has('steps') && /^[01]$/.test(asText(mark)));
    const found = marks('label');
    if (found.length > 0 && found.every(isVerdict)) move('label', 'correct', RIGHT);
  }
  const isFlat = (value: unknown): boolean => ![unpackedList(value)].flat().some(Array.isArray);
  if (isMany && has('labels') && valuesOf('labels').every(isFlat)) {
    // TRL calls the steps of one solution "completions".
    if (given.labels || !givesAnswers(valuesOf('completions'))) {
      move('completions', 'steps', say('the steps of one solution', '同一份解答的各个步骤'));
    } else move('labels', 'correct', RIGHT);
  }

  const steady = texts.filter((path) => isSameForProblem(rows, paths.problem?.[0], path));
  const key = find('expected', MAYBE_EXPECTED, steady);
  if (key && !(isMany && columnName(key) === 'answer')) {
    doubts.push(takenFor(key, say('the expected answer', '预期答案')));
  }
  return { paths, doubts };
}

function takenFor(path: string, { en, zh }: Phrase): Phrase {
  return say(`"${path}" was taken for ${en}.`, `“${path}”被当作${zh}。`);
}

/** Whether the texts before each list's last mark an answer, as samples do and steps do not. */
function givesAnswers(lists: unknown[]): boolean {
  const texts = lists.flatMap((list) => [unpackedTexts(list)].flat().slice(0, -1).map(asText));
  return texts.filter(marksAnswer).length * 2 > texts.length;
}

/** An expected answer does not change between the rows of one problem. A model's own does. */
function isSameForProblem({ all }: Rows, problem: string | undefined, path: string): boolean {
  if (problem === undefined || !pathNamed([path], MAYBE_EXPECTED)) return false;
  const seen = new Map<string, string>();
  let [agree, differ] = [0, 0];
  for (const { value } of all) {
    const [key, found] = [asText(valueAt(value, problem)), valueAt(value, path)];
    if (isBlank(found)) continue;
    if (!seen.has(key)) seen.set(key, asText(found));
    else if (seen.get(key) === asText(found)) agree += 1;
    else differ += 1;
  }
  return differ * 20 <= agree;
}
