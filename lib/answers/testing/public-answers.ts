import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Pair {
  source: string;
  question: string;
  /** The model's whole reply. */
  given: string;
  expected: string;
}

interface Step {
  text: string;
  children?: Step[];
}

/** Each problem's answer is also tried against this many others', so that wrong pairs are varied. */
const CROSSED = 5;

/** The whole rows of a file. One of the files ends in the middle of a row. */
function rowsOf(...path: string[]) {
  const lines = readFileSync(join(...path), 'utf8').split('\n');
  return lines.filter((line) => line.trimEnd().endsWith('}')).map((line) => JSON.parse(line));
}

export function gsm8kSolutions(data: string): (Pair & { correct: boolean })[] {
  return rowsOf(data, 'gsm8k/example_model_solutions.jsonl').flatMap(
    ({ question, ground_truth: expected, ...systems }) =>
      Object.keys(systems).map((source) => {
        const { solution: given, is_correct: correct } = systems[source];
        return { source, question, given, expected, correct };
      }),
  );
}

/** Models' replies to MATH problems, each beside its problem's answer. */
export function mathReplies(data: string): Pair[] {
  const pairs: Pair[] = [];
  const add = (source: string, question: string, expected: string, replies: string[]) =>
    pairs.push(...replies.map((given) => ({ source, question, given, expected })));
  for (const file of ['best_of_4.jsonl', 'best_of_256.jsonl']) {
    for (const row of rowsOf(data, 'search-and-learn', file)) {
      add('search-and-learn', row.problem, row.answer, row.completions);
    }
  }
  for (const row of rowsOf(data, 'reasoneval/mr-math_invalid_errors.json')) {
    add('reasoneval', row.question, row.ground_truth_answer, [row.model_output]);
  }
  for (const side of ['correct', 'incorrect']) {
    for (const name of readdirSync(join(data, 'thought-anchors', side))) {
      const read = (file: string) =>
        JSON.parse(readFileSync(join(data, 'thought-anchors', side, name, file), 'utf8'));
      const { problem, gt_answer: expected } = read('problem.json');
      add('thought-anchors', problem, expected, [read('base_solution.json').solution]);
    }
  }
  const ends = ({ text, children = [] }: Step): string[] =>
    children.length > 0 ? children.flatMap(ends) : [text];
  for (const row of rowsOf(data, 'openr/samples_math-aps-tree.jsonl')) {
    const finished = ends(row.reasoning_steps).filter((text) => /\\boxed|answer is/.test(text));
    add('openr', row.question, row.final_answer, finished);
  }
  return pairs;
}

/** Real answers, boxed, beside the answers of other problems. */
export function crossed(pairs: Pair[]): Pair[] {
  const answers = [...new Set(pairs.map(({ expected }) => expected))].sort();
  return answers.flatMap((expected, i) =>
    answers.slice(i + 1, i + 1 + CROSSED).map((other) => ({
      source: 'crossed',
      question: '',
      given: `$\\boxed{${other}}$`,
      expected,
    })),
  );
}
