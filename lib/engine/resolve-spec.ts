import {
  choose,
  commonOptionsSchema,
  completeSpec,
  inField,
  InputError,
  LIMITS,
  modelFor,
  PRACTICE_MODEL,
  say,
  specInputSchema,
  validate,
  type Catalogue,
  type CommonOptions,
  type Method,
  type MethodSpec,
  type Model,
  type ModelSource,
  type OpenTask,
  type Problem,
  type Role,
  type RunSpec,
  type Services,
  type Strategy,
  type Task,
} from '@/lib/core';
import { checkTemplate, variableNames } from '@/lib/reasoning';
import type { AskingPlan, EvaluatorPlan, Plan } from '@/lib/runner';

/** What a spec's names are looked up in. */
export interface Environment {
  catalogue: Catalogue;
  models: ModelSource;
  services: Services;
}

/** Checks a spec as a person wrote it, and fills in every default. It makes no call. */
export function resolveSpec(given: unknown, environment: Environment): Plan {
  const { catalogue } = environment;
  const { name, paused, scoring = {}, ...spec } = validate(specInputSchema, given);
  const task = choose(catalogue.tasks, spec.task, 'task');
  const strategy = choose(catalogue.strategies, spec.strategy ?? task.strategies[0], 'strategy');
  const tuned = Object.entries(scoring).filter(([option]) => option in strategy.options.shape);
  const plan = planFor(
    completeSpec({
      ...spec,
      options: { ...Object.fromEntries(tuned), ...spec.options },
      input: typeof spec.input === 'string' ? spec.input : JSON.stringify(spec.input),
      strategy: strategy.id,
      model: spec.model ?? PRACTICE_MODEL,
      practice: spec.practice,
      proposer: { ...spec.proposer, kind: spec.proposer?.kind ?? task.proposer },
      evaluator: {
        ...spec.evaluator,
        kind: spec.evaluator?.kind ?? defaultEvaluator(task, strategy),
      },
    }),
    environment,
  );
  // When every role brings its own model, the run must not be taken for the simulator's.
  const models = rolesAsked(plan).map((role) => modelFor(plan.spec, role));
  if (spec.model === undefined && !models.includes(PRACTICE_MODEL)) {
    plan.spec.model = models.at(0) ?? PRACTICE_MODEL;
  }
  verify(plan);
  return plan;
}

/** Looks up a stored spec. A model is looked up only when it is asked, so edits need no key. */
export function planFor(given: RunSpec, environment: Environment): Plan {
  const { catalogue } = environment;
  const definition = choose(catalogue.tasks, given.task, 'task');
  const strategy = choose(catalogue.strategies, given.strategy, 'strategy');
  checkPair(definition, strategy, catalogue);
  const task = inField('input', () => open(definition, given));
  const defaults = defaultOptions(definition, strategy, task.problem);
  const options = optionsOf(strategy, { ...defaults, ...given.options }, task);
  const proposer = choose(catalogue.proposers, given.proposer.kind, 'proposer.kind');
  const proposerOptions = ownOptions(proposer, given.proposer, 'proposer');
  const spec = { ...given, options, proposer: { ...given.proposer, ...proposerOptions } };
  const plan: Plan = {
    ...withEvaluator(spec, task, environment),
    ...{ strategy, options, proposer, proposerOptions },
    checkPrices: () => checkPrices(plan, rolesAsked(plan)),
  };
  return plan;
}

/** Looks up and checks a spec's evaluator alone, to judge thoughts outside a run. */
export function planEvaluator(given: RunSpec, environment: Environment): EvaluatorPlan {
  const definition = choose(environment.catalogue.tasks, given.task, 'task');
  const task = inField('input', () => open(definition, given));
  const common = commonOptionsSchema.loose().safeParse(given.options).data;
  const options = { maxDepth: task.problem.maxDepth, ...(common ?? commonOptionsSchema.parse({})) };
  const plan = { ...withEvaluator(given, task, environment), options };
  plan.evaluator.verify?.(plan, plan.evaluatorOptions);
  if (plan.evaluator.asksModel) {
    inField('evaluator.model', () => plan.model(modelFor(plan.spec, 'evaluator')));
    checkPrices(plan, ['evaluator']);
  }
  return plan;
}

function withEvaluator(
  given: RunSpec,
  task: OpenTask,
  { catalogue, models, services }: Environment,
): Omit<EvaluatorPlan, 'options'> {
  const evaluator = choose(catalogue.evaluators, given.evaluator.kind, 'evaluator.kind');
  // Like a model or a prompt, a count of samples may stay in a spec whose evaluator takes none.
  const { samples, ...unsampled } = given.evaluator;
  const evaluatorSpec = 'samples' in evaluator.options.shape ? given.evaluator : unsampled;
  const evaluatorOptions = ownOptions(evaluator, evaluatorSpec, 'evaluator');
  const spec = { ...given, evaluator: { ...evaluatorSpec, ...evaluatorOptions } };
  const found = new Map<string, Model>();
  return {
    ...{ spec, task, services, evaluator, evaluatorOptions },
    model(name) {
      const model = found.get(name) ?? models(name, { spec, task });
      found.set(name, model);
      return model;
    },
  };
}

function open(task: Task, { input, language }: RunSpec): OpenTask {
  if (input.length <= LIMITS.textLength) return task.open(input, language);
  const most = LIMITS.textLength;
  const why = say(`it is longer than ${most} characters.`, `长度超过 ${most} 个字符。`);
  throw new InputError(why, 'too_large');
}

export function defaultEvaluator(task: Task, strategy: Strategy): string {
  return strategy.evaluator ?? (strategy.roles.includes('evaluator') ? task.evaluator : 'none');
}

/** The defaults that replace those in the strategy's schema. */
export function defaultOptions(task: Task, strategy: Strategy, problem: Problem): object {
  return { ...strategy.defaults?.(problem), ...task.options?.[strategy.id] };
}

/** The strategies that suit a task. One that searches suits every task that `beam` does. */
export function strategiesFor(task: Task, catalogue: Catalogue): Strategy[] {
  const named = task.strategies.flatMap((id) => catalogue.strategies.filter((it) => it.id === id));
  const searchable = task.strategies.includes('beam');
  const others = catalogue.strategies.filter((it) => it.searches && !named.includes(it));
  return searchable ? [...named, ...others] : named;
}

function checkPair(task: Task, strategy: Strategy, catalogue: Catalogue): void {
  const suitable = strategiesFor(task, catalogue);
  if (suitable.includes(strategy)) return;
  const ids = suitable.map(({ id }) => id).join(', ');
  throw new InputError(
    say(
      `strategy: ${strategy.id} does not run on ${task.id}. These do: ${ids}.`,
      `strategy：${strategy.id} 不适用于 ${task.id}。可用：${ids}。`,
    ),
  );
}

function optionsOf(strategy: Strategy, given: object, { problem }: OpenTask): CommonOptions {
  const schema = commonOptionsSchema.extend(strategy.options.shape);
  const options = validate(schema, given, 'options') as Partial<CommonOptions>;
  // Without checks the model writes the answer itself, which takes one more step.
  const maxDepth = options.maxDepth ?? problem.maxDepth + (options.checks ? 0 : 1);
  return { ...options, maxDepth } as CommonOptions;
}

function ownOptions(method: Method<unknown>, spec: MethodSpec, name: string): object {
  const { kind, model, prompt, temperature, maxTokens, ...own } = spec;
  return validate(method.options, own, name) as object;
}

function rolesAsked({ strategy, evaluator, spec }: Plan): Role[] {
  const votesOnTies = spec.options.ties === 'vote';
  return strategy.roles.filter(
    (role) => role !== 'evaluator' || evaluator.asksModel || votesOnTies,
  );
}

function verify(plan: Plan): void {
  const { spec, strategy } = plan;
  strategy.verify?.(plan, plan.options);
  checkPrompts(plan);
  if (strategy.searches) plan.proposer.verify?.(plan, plan.proposerOptions);
  if (strategy.roles.includes('evaluator')) plan.evaluator.verify?.(plan, plan.evaluatorOptions);
  for (const role of rolesAsked(plan)) {
    inField(spec[role].model ? `${role}.model` : 'model', () => plan.model(modelFor(spec, role)));
  }
  plan.checkPrices();
}

function checkPrompts({ spec, strategy, options, task: { problem } }: Plan): void {
  for (const [role, own] of Object.entries(strategy.prompts?.(options, problem) ?? {})) {
    const names = new Set([...variableNames(problem), ...own.variables]);
    checkTemplate(spec[role as Role].prompt, [...names], `${role}.prompt`);
  }
}

function checkPrices(plan: AskingPlan, roles: Role[]): void {
  if (plan.spec.budget.cost === undefined) return;
  const names = roles.map((role) => modelFor(plan.spec, role));
  const unpriced = names.find((name) => !plan.model(name).price);
  if (unpriced === undefined) return;
  throw new InputError(
    say(
      `budget.cost: ${unpriced} has no price, so a spending cap cannot be kept. Set its price in the config file, or limit budget.tokens.`,
      `budget.cost：${unpriced} 没有设置价格，无法执行花费上限。请在配置文件中设置价格，或改用 budget.tokens。`,
    ),
  );
}
