import { z } from 'zod';
import {
  budgetSchema,
  choose,
  commonOptionsSchema,
  DEFAULT_BUDGET,
  field,
  isInputError,
  practiceSchema,
  say,
  specInputSchema,
  type Language,
  type OpenTask,
  type RunSpec,
  type SpecInput,
  type Strategy,
  type Task,
} from '@/lib/core';
import { CATALOGUE, defaultOptions, strategiesFor } from '@/lib/engine';
import { formFieldsOf, type FormField } from './form-fields';
import { outlineRole, type RoleOutline } from './role-outline';

/** A run spec with only what a person has set. */
export type Setup = SpecInput & { input: string };

export function firstSetup(task: Task, language: Language): Setup {
  return { task: task.id, input: examplesOf(task, language)[0]?.input ?? '' };
}

export function defaultSetup(): Setup {
  return { task: 'game24', input: '4 5 6 10' };
}

export function examplesOf(task: Task, language: Language): Task['examples'] {
  const readable = task.examples.filter((it) => (it.language ?? language) === language);
  return readable.length > 0 ? readable : task.examples;
}

/** The tasks that can be started with no model: the simulator plays at least one of their examples. */
export function simulatedTasks(): Task[] {
  return CATALOGUE.tasks.filter((task) =>
    task.examples.some(({ input, language = 'en' }) => task.open(input, language).knowledge),
  );
}

/** Another strategy has other options, and its own idea of an evaluator. */
export function withStrategy(setup: Setup, strategy: string): Setup {
  const { options = {}, proposer, evaluator, backtracker, critic, ...kept } = setup;
  const common = Object.entries(options).filter(([name]) => name in commonOptionsSchema.shape);
  return { ...kept, strategy, options: Object.fromEntries(common) };
}

/** What a form should offer for a set-up as it stands. */
export interface FormOutline {
  task: Task;
  /** Missing while the input cannot be read. */
  opened?: OpenTask;
  strategies: Strategy[];
  strategy: Strategy;
  roles: RoleOutline[];
  fields: Record<'strategy' | 'common' | 'budget' | 'practice' | 'run', FormField[]>;
}

const { shape } = specInputSchema;
const runSchema = z.object({
  seed: shape.seed.meta(field(say('Seed', '随机种子'))),
  concurrency: shape.concurrency.meta(field(say('Calls at once', '并发调用数'))),
  language: shape.language.meta(field(say('Language of the prompts', '提示词的语言'))),
});

/** For a fork, `base` is the spec that it would otherwise go on with. */
export function formOutline(setup: Setup, pageLanguage: Language, base?: RunSpec): FormOutline {
  const task = choose(CATALOGUE.tasks, setup.task, 'task');
  const strategies = strategiesFor(task, CATALOGUE);
  const strategy = strategies.find(({ id }) => id === setup.strategy) ?? strategies[0];
  const usualLanguage = base?.language ?? pageLanguage;
  const language = setup.language ?? usualLanguage;
  const opened = tryOpening(task, setup.input, language);
  const usual = {
    ...(opened && { maxDepth: opened.problem.maxDepth }),
    ...(opened && defaultOptions(task, strategy, opened.problem)),
    ...(base?.strategy === strategy.id && base.options),
  };
  const fields = {
    strategy: formFieldsOf(strategy.options, usual),
    common: formFieldsOf(commonOptionsSchema, usual),
    budget: formFieldsOf(budgetSchema, base?.budget ?? DEFAULT_BUDGET),
    practice: formFieldsOf(practiceSchema, base?.practice),
    run: formFieldsOf(runSchema, base ?? { seed: 1, concurrency: 8, language: usualLanguage }),
  };
  const options = { ...usual, ...setup.options };
  const casting = { setup, base, task, strategy, options, language, problem: opened?.problem };
  const roles = strategy.roles.map((role) => outlineRole(role, casting));
  return { task, opened, strategies, strategy, roles, fields };
}

function tryOpening(task: Task, input: string, language: Language): OpenTask | undefined {
  try {
    return task.open(input, language);
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}
