import { say } from '@/lib/core';
import { asText } from '@/lib/formats/text/parse-json';
import { isMissing, parseNumber } from '@/lib/formats/text/parse-number';
import { columnName } from '@/lib/formats/text/parse-table';
import { findThinking, repeatsAnswer } from '../traces/guess-thinking';
import { isBlank, unpackedList, unpackedTexts, verdictOf } from './cells';
import { marksAnswer } from './check-answers';
import type { Field, Paths } from './field-map';
import { ITEM_TEXT, MAYBE_EXPECTED, MAYBE_TEXT, NAMES, pathNamed } from './field-names';
import { Guess } from './guess';
import { valueAt } from './paths';
import type { Rows } from './rows';

const RIGHT = say('whether each answer is right', '每个答案是否正确');

/** Finds the fields that `given` leaves out, by their names and then by what they hold. */
export function guessFields(rows: Rows, given: Paths): Pick<Guess, 'paths' | 'doubts'> {
  const guess = new Guess(rows, given);
  findTexts(guess);
  findMarks(guess);
  settleMarks(guess);
  findKey(guess);
  for (const field of ['id', 'problemId', 'model'] as const) guess.find(field, NAMES[field]);
  const lists = guess.plain.filter((path) => guess.valuesAt(path).some(holdsTexts));
  guess.find('choices', NAMES.choices, lists);
  if (guess.has('problem')) noteUnread(guess);
  return guess;
}

function findTexts(guess: Guess): void {
  // "samples" and "steps" may be counts, and "problem" an id.
  const worded = guess.plain.filter((path) =>
    guess.valuesAt(path).some((value) => parseNumber(value) === undefined),
  );
  const inItemsOf = (names: string[]): string[] =>
    guess.listed.filter((path) => names.includes(columnName(path.split('*')[0])));
  guess.find('problem', NAMES.problem, worded);
  guess.find('expected', NAMES.expected);
  findThinking(guess);
  const isTrace = guess.has('thinking') || guess.has('sentences');
  if (!guess.has('completions') && !isTrace) {
    guess.find('steps', NAMES.steps, worded);
    guess.find('steps', ITEM_TEXT, inItemsOf(NAMES.steps));
  }
  if (guess.has('steps')) return;
  guess.find('completions', NAMES.completions, worded);
  guess.find('completions', ITEM_TEXT, inItemsOf([...NAMES.completions, 'choices', '']));
  // With no key beside it, "answer" is the key of a list of problems, which has no solutions.
  const loose = MAYBE_TEXT.filter((name) => name !== 'answer' || guess.has('expected'));
  if (isTrace) {
    // Beside thinking, a "solution" is as often the reference, which `findKey` then takes.
    const own = loose.filter(
      (name) => name !== 'reasoning' && (name !== 'solution' || guess.has('expected')),
    );
    guess.find('completions', [...NAMES.completions, 'final', 'finalresponse', 'attempt', ...own]);
  } else if (guess.find('completions', [...NAMES.completions, ...loose])) {
    guess.doubt('completions', say('the model’s solution', '模型的解答'));
  }
}

/** What is said of each item stands beside the item's text, or else in a list of its own. */
function findMarks(guess: Guess): void {
  const text = (guess.paths.steps ?? guess.paths.completions)?.[0] ?? '';
  const holder = text.slice(0, text.lastIndexOf('*') + 1);
  const beside = guess.listed.filter((path) => holder && path.startsWith(`${holder}.`));
  const isLabelGiven = (['label', 'label1', 'labels'] as const).some((it) => guess.has(it));
  const verdicts = [...NAMES.correct, 'label'];
  guess.find('scores', NAMES.scores, beside);
  if (!guess.has('steps')) guess.find('correct', verdicts, beside);
  else if (!isLabelGiven) guess.find('labels', [...NAMES.labels, 'rating', ...verdicts], beside);

  // Beside a list of samples, a lone "score" or "correct" is about the row, and not about any of them.
  const isSeveral = guess
    .valuesOf('completions')
    .some((it) => [unpackedTexts(it)].flat().length > 1);
  const fitting = guess.plain.filter(
    (path) => !isSeveral || path === 'scores' || guess.valuesAt(path).some(holdsMarks),
  );
  guess.find('scores', NAMES.scores, fitting);
  guess.find('correct', NAMES.correct, fitting);
  if (isLabelGiven) return;
  guess.find('labels', NAMES.labels, fitting);
  // Without steps, a "label" that is no number and no verdict is a topic or a name.
  const isMark = (mark: unknown): boolean =>
    verdictOf(mark) !== undefined || parseNumber(mark) !== undefined;
  const marking = fitting.filter(
    (path) => guess.has('steps') || marksAt(guess.valuesAt(path)).every(isMark),
  );
  guess.find('label', NAMES.label, marking);
}

/** "score", "label" and "labels" each mean several things, which their values tell apart. */
function settleMarks(guess: Guess): void {
  const holdsOnly = (field: Field, passes: (mark: unknown) => boolean): boolean => {
    const marks = marksAt(guess.valuesOf(field));
    return marks.length > 0 && marks.every(passes);
  };
  const isVerdict = (mark: unknown): boolean => typeof verdictOf(mark) === 'boolean';
  const isWord = (mark: unknown): boolean => isVerdict(mark) && !/\d/.test(asText(mark));
  const isBit = (mark: unknown): boolean => !guess.has('steps') && /^[01]$/.test(asText(mark));
  if (holdsOnly('scores', isWord)) guess.move('scores', 'correct', RIGHT);
  if (guess.valuesOf('label').some(holdsMarks)) {
    if (holdsOnly('label', isVerdict)) guess.move('label', 'labels');
  } else if (holdsOnly('label', (mark) => isWord(mark) || isBit(mark))) {
    guess.move('label', 'correct', RIGHT);
  }

  const isFlat = (value: unknown): boolean => ![unpackedList(value)].flat().some(Array.isArray);
  const lists = guess.valuesOf('completions').filter(holdsTexts);
  if (lists.length === 0 || !guess.has('labels') || !guess.valuesOf('labels').every(isFlat)) return;
  // TRL calls the steps of one solution "completions".
  if (!guess.given.labels && givesAnswers(lists)) guess.move('labels', 'correct', RIGHT);
  else guess.move('completions', 'steps', say('the steps of one solution', '同一份解答的各个步骤'));
}

function findKey(guess: Guess): void {
  const [problem] = guess.paths.problem ?? [];
  const steady = guess.plain.filter(
    (path) => isSameForProblem(guess.rows, problem, path) && !repeatsAnswer(guess, path),
  );
  const key = guess.find('expected', MAYBE_EXPECTED, steady);
  // One answer beside a list of samples can only be the expected one.
  const isPlain = key === 'answer' && guess.valuesOf('completions').some(holdsTexts);
  if (key && !isPlain) guess.doubt('expected', say('the expected answer', '预期答案'));
}

const SOUNDS_LIKE: [Field[], RegExp][] = [
  [['expected', 'correct'], /answer|truth|gold|reference/i],
  [['scores'], /score|reward/i],
  [['label', 'label1', 'labels'], /label|mistake|(?:error|wrong).?(?:step|index)|first.?error/i],
];

/** A report without the file's labels or scores would look whole, so likely ones are pointed out. */
function noteUnread(guess: Guess): void {
  const lacking = SOUNDS_LIKE.filter(([fields]) => fields.every((it) => !guess.paths[it]));
  const unread = guess
    .free(guess.plain)
    .filter((path) => lacking.some(([, name]) => name.test(path)));
  if (unread.length === 0) return;
  const names = unread
    .slice(0, 4)
    .map((path) => `"${path}"`)
    .join(', ');
  guess.doubts.push(
    say(
      `Not used, though there may be answers, scores or labels in them: ${names}.`,
      `以下字段可能含有答案、分数或标注，但没有被使用：${names}。`,
    ),
  );
}

function holdsTexts(value: unknown): boolean {
  return Array.isArray(unpackedTexts(value));
}

function holdsMarks(value: unknown): boolean {
  return Array.isArray(unpackedList(value));
}

function marksAt(values: unknown[]): unknown[] {
  return values.flatMap((it) => [unpackedList(it)].flat(2)).filter((it) => !isMissing(it));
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
