import type { Decomposition } from './decomposition';
import type { Language, Phrase } from './phrase';
import type { Picture } from './picture';
import type { Random } from './random';
import type { Services, Tool, ToolMove, ToolUse } from './tool';
import type { Json } from './validate';

/** The result of reading one step from a state. */
export type Advance<State> =
  /** `text` is the step written the task's way; `headline` is its short form for a card. */
  | { legal: true; state: State; text: string; headline?: string }
  /** `claimed` is the state that the step says it reaches, which `checks=false` believes. */
  | { legal: false; why: Phrase; claimed?: State };

/** What a check made of an answer. */
export interface CheckFinding {
  /** Null when nothing can check the answer, or the check cannot tell. */
  right: boolean | null;
  /** Why it is wrong. A critic reads this, so it never gives the expected answer away. */
  why?: Phrase;
  /** What it was compared with, and how. Only people see these. */
  expected?: string;
  how?: Phrase;
}

export type Standing =
  | { is: 'open' }
  | { is: 'dead-end'; why: Phrase }
  /** The line is complete. */
  | ({ is: 'final'; answer: string } & CheckFinding);

export interface CheckVerdict extends CheckFinding {
  /** The answer in its bare form. */
  answer: string;
  /** Equal for answers that mean the same, for counting votes. */
  meaning: string;
  picture?: Picture;
}

export interface StepGrammar {
  /** A GBNF expression. */
  line: string;
  /** How many different steps a list can hold. A small model repeats itself up to the limit. */
  most?: number;
}

/** One input of a task, with the rules for it. States are JSON, because events store them. */
export interface Problem<State = Json> {
  /** The root's text: the input in its tidy form. */
  title: string;
  /** The whole problem with its rules, for `{{problem}}` in a prompt. */
  statement: string;
  /** How one step, and how a whole answer, is to be written. */
  stepFormat: string;
  answerFormat: string;
  /** Prompts that do better than the general ones, by proposer, evaluator or performer id. */
  prompts?: Record<string, string>;
  /** The same for prompts that change from state to state, as from one stage to the next. */
  promptsAt?(state: State): Record<string, string>;
  /**
   * GBNF for one step's line, for servers that can hold a reply to it. It gives the form and the
   * things at hand, and never the result. A task that has it also has answers of one line.
   */
  stepGrammar?(state: State): StepGrammar;
  /** The task's own prompt variables. Every state gives the same names. */
  variables?(state: State): Record<string, string>;

  start: State;
  /** The default depth limit. */
  maxDepth: number;
  /** `{{state}}` in a prompt. */
  show(state: State): string;
  key(state: State): string;
  /** Equal for inputs whose equal states mean the same, so that a replay may pool their answers. */
  family?: string;
  picture?(state: State): Picture | undefined;
  /** Rows for the inspector, which no model sees. */
  facts?(state: State): { label: Phrase; value: string }[] | undefined;

  /** The rules catch only some slips in a step, and one that they catch need not doom its line. */
  freeText?: boolean;
  /** A step is a whole reply, such as a passage, and not one line of it. */
  longSteps?: boolean;
  /** Whether a line of a reply tries to be a step, legal or not. Other lines are ignored. */
  isStep(line: string): boolean;
  advance(state: State, step: string): Advance<State>;
  standing(state: State): Standing;
  /**
   * An answer is right by matching a key, which a solver would not have, and not by the rules. A
   * search then chooses its answer blind. It is set whether or not this input came with its key.
   */
  checksByKey?: boolean;
  /** Checks a whole answer, as a model or a person writes it. */
  check(answer: string, services?: Services): CheckVerdict | Promise<CheckVerdict>;
  /** Whether two answers whose `meaning` differs count as one vote all the same. */
  sameAnswer?(a: string, b: string): boolean;
  /** Loads what the rules need. It is awaited before any work is done on the problem. */
  prepare?(): Promise<void>;

  /** For a state one move from the end: the move that wins, or null if none does. */
  lastMove?(state: State): string | null | undefined;
  /** A cheap guess from 0 to 1, for the `rule` evaluator. */
  heuristic?(state: State): number;
  /** What `react` and `sequential` may call. */
  tools?: Tool[];
  /** What `got` needs. */
  graph?: Decomposition<State>;
}

/** Whether a state can still be solved. Kept apart from the rules, so no search uses it by chance. */
export interface Oracle<State = Json> {
  (state: State): 'yes' | 'no' | 'unknown';
  /** The fewest steps to the goal, for a puzzle in which a line can wander and still be solved. */
  stepsLeft?(state: State): number | undefined;
}

/** How the practice model usually does at a state, before the run's dials move its mistakes. */
export interface PracticeRates {
  /** Steps in a reply that lists several. */
  steps: number;
  /** The share of those steps that break the rules. */
  slip: number;
  /** How often such a reply has no good step, though there is one. */
  miss: number;
  /** How often a single step, taken without search, passes over every good one. */
  stray: number;
  /** How often a state that can be solved, and one that cannot, gets each wrong verdict. */
  viable: { likely: number; impossible: number };
  dead: { likely: number; sure: number };
}

/** What the practice model knows about a problem. */
export interface Knowledge<State = Json> {
  /** Every legal step from the state, as a model would write it, the most obvious first. */
  moves(state: State): string[];
  /** A believable step that breaks the rules. */
  slip(state: State, random: Random): string | undefined;
  /** A whole answer from a state where a line ended, in `answerFormat`, right or not. */
  answer(state: State, random: Random): string;
  /** How it works with the problem's own tools, given what each call so far has returned. */
  withTools?(observed: (use: ToolUse) => string | undefined): ToolMove;
  rates?(state: State): Partial<PracticeRates>;
}

export interface OpenTask<State = Json> {
  problem: Problem<State>;
  oracle?: Oracle<State>;
  /** Missing when the practice model cannot play this input. */
  knowledge?: Knowledge<State>;
}

export interface Example {
  title: Phrase;
  input: string;
  /** The language that the input is written in; unset when it has none. */
  language?: Language;
}

export interface Task {
  id: string;
  title: Phrase;
  summary: Phrase;
  /** What to type as the input. */
  inputHelp: Phrase;
  /** The ids of the strategies that suit it, the default first. */
  strategies: string[];
  /** The default evaluator and proposer, where the strategy names none. */
  evaluator: string;
  proposer: string;
  /** Default options that suit the task better than a strategy's own, by strategy id. */
  options?: Record<string, Record<string, Json>>;
  examples: Example[];
  /** Reads an input, or throws an `InputError` that names the place and the cause. */
  open(input: string, language: Language): OpenTask;
}

/** Declares a task with its own type of state. The engine hands a task only its own states. */
export function defineTask<State>(
  task: Omit<Task, 'open'> & { open(input: string, language: Language): OpenTask<State> },
): Task {
  return task as unknown as Task;
}
