import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pick, seededRandom, shuffled, type Json, type OpenTask } from '@/lib/core';
import { CATALOGUE } from '@/lib/engine';
import { solvableHands } from '../puzzles';
import type { Case } from './probe';

export interface WordProblem {
  question: string;
  expected: string;
  /** Other systems' solutions, as steps, each labelled by the data set. */
  solutions: { steps: string[]; right: boolean }[];
}

const GSM8K = join('gsm8k', 'example_model_solutions.jsonl');
const SYSTEMS = ['6b_finetuning', '6b_verification', '175b_finetuning', '175b_verification'];

/** GSM8K's test problems, in an order that is the same on every machine. */
export function wordProblems(): WordProblem[] {
  const file = join(process.env.THOUGHTSCOPE_PUBLIC_DATA ?? '', GSM8K);
  if (!existsSync(file)) {
    throw new Error(
      `Set THOUGHTSCOPE_PUBLIC_DATA to a folder that holds ${GSM8K}, from openai/grade-school-math.`,
    );
  }
  const rows = readFileSync(file, 'utf8').trim().split('\n');
  return shuffled(rows, seededRandom('gsm8k')).map((line) => {
    const row = JSON.parse(line);
    const solutions = SYSTEMS.map((system) => ({
      steps: stepsOf(row[system].solution),
      right: row[system].is_correct,
    }));
    return { question: row.question, expected: row.ground_truth.split('A: ').at(-1), solutions };
  });
}

/** Without the calculator's notes, and with the answer labelled as it is here. */
function stepsOf(solution: string): string[] {
  const text = solution.replace(/<<.*?>>/g, '').replace(/^A: /m, 'Answer: ');
  return text.split('\n').filter((line) => line.trim());
}

export function open(task: string, input: string): OpenTask {
  return CATALOGUE.tasks.find(({ id }) => id === task)!.open(input, 'en');
}

function movesFrom({ problem, knowledge, oracle }: OpenTask, from: Json) {
  return knowledge!.moves(from).flatMap((text) => {
    const step = problem.advance(from, text);
    return step.legal ? [{ text, state: step.state, viable: oracle!(step.state) === 'yes' }] : [];
  });
}

/** Hands, word problems and the other puzzles' examples in turn, each with two rival first steps. */
export function mixedCases(problems: WordProblem[], count: number): Case[] {
  const withRivals = (task: string, input: string): Case[] => {
    const opened = open(task, input);
    const moves = movesFrom(opened, opened.problem.start).slice(0, 2);
    return moves.length === 2 ? [{ task, input, lines: moves.map(({ text }) => [text]) }] : [];
  };
  const examples = CATALOGUE.tasks
    .filter(({ id }) => ['river', 'jumps', 'sudoku', 'crossword'].includes(id))
    .map(({ id, examples: all }) =>
      all.flatMap(({ language, input }) => (language === 'zh' ? [] : withRivals(id, input))),
    );
  const hands = solvableHands(count).flatMap((input) => withRivals('game24', input));
  const questions = problems.slice(0, count).map(({ question, solutions }) => ({
    task: 'question',
    input: question,
    lines: [solutions[0], solutions[3]].map(({ steps }) => steps.slice(0, 1)),
  }));
  const cases = interleaved([hands, questions, interleaved(examples)]).slice(0, count);
  // Prompts that start alike follow each other, which a local model reads faster.
  return cases.sort((a, b) => a.task.localeCompare(b.task));
}

function interleaved<T>(lists: T[][]): T[] {
  const longest = Math.max(...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, i) =>
    lists.flatMap((it) => it.slice(i, i + 1)),
  ).flat();
}

/** For each hand a line that can still make 24 and one that cannot, one or two steps deep in turn. */
export function handPairs(count: number): Case[] {
  return solvableHands(count).map((input, i): Case => {
    const opened = open('game24', input);
    const random = seededRandom('pair', input);
    const choose = (from: Json, viable: boolean) =>
      pick(
        movesFrom(opened, from).filter((it) => it.viable === viable),
        random,
      );
    const first = i % 2 === 0 ? undefined : choose(opened.problem.start, true);
    const lines = [true, false].map((viable) => [
      ...(first ? [first.text] : []),
      choose(first?.state ?? opened.problem.start, viable).text,
    ]);
    return { task: 'game24', input, lines };
  });
}

/** For each problem a right solution and a wrong one. The input has no answer key. */
export function solutionPairs(problems: WordProblem[], count: number): Case[] {
  const pairs = problems.flatMap(({ question, solutions }) => {
    const whole = solutions.filter(({ steps }) => steps.at(-1)?.startsWith('Answer: '));
    const lines = [true, false].flatMap((right) => whole.find((it) => it.right === right) ?? []);
    const steps = lines.map((it) => it.steps);
    return lines.length === 2 ? [{ task: 'question', input: question, lines: steps }] : [];
  });
  return pairs.slice(0, count);
}
