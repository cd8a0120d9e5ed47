import { z } from 'zod';
import {
  choose,
  inField,
  InputError,
  languageSchema,
  parseJson,
  PRACTICE_MODEL,
  say,
  validate,
  type Language,
  type Task,
} from '@/lib/core';
import { CATALOGUE, strategiesFor } from '@/lib/engine';
import {
  amountsSchema,
  FEWEST_SIDES,
  FIRST_COMPARISON,
  SIDE_LETTERS,
  sideSchema,
  type Comparison,
  type Side,
} from './comparison';

const SIDE_KEYS = SIDE_LETTERS.map((letter) => letter.toLowerCase());
const viewSchema = z.enum(['one', 'many']);
const ONE_SIDE = say('A comparison needs two sides, a and b.', '对比至少需要两方：a 和 b。');

const PLAIN = ['task', 'view', 'language', 'input', 'problems', 'calls', 'seeds'] as const;

/** It names the language, so that it gives the same result in any browser. */
export function queryOf(comparison: Comparison, pageLanguage: Language): URLSearchParams {
  const { sides, language = pageLanguage } = comparison;
  const plain = { ...comparison, language };
  const query = new URLSearchParams();
  for (const name of PLAIN) if (plain[name] !== undefined) query.set(name, String(plain[name]));
  for (const [index, side] of sides.entries()) query.set(SIDE_KEYS[index], JSON.stringify(side));
  return query;
}

/** What decides the result that a comparison shows: the other view's problems do not. */
export function questionOf(comparison: Comparison, pageLanguage: Language): string {
  const unused = comparison.view === 'one' ? { problems: '', seeds: 0 } : { input: '' };
  const sides = comparison.sides.map(
    ({ options = {}, model = PRACTICE_MODEL, strategy, ...rest }) => ({
      strategy,
      model,
      options,
      ...rest,
    }),
  );
  return queryOf({ ...comparison, ...unused, sides }, pageLanguage).toString();
}

/**
 * The comparison in an address, if it has one. Throws for a broken one. What it leaves out has the
 * same default in every browser, the language too.
 */
export function comparisonInLink(query: URLSearchParams): Comparison | undefined {
  if (![...PLAIN, ...SIDE_KEYS].some((name) => query.has(name))) return undefined;
  const task = choose(CATALOGUE.tasks, query.get('task') ?? FIRST_COMPARISON.task, 'task');
  const usual =
    task.id === FIRST_COMPARISON.task ? FIRST_COMPARISON.input : task.examples[0]?.input;
  const sides = SIDE_KEYS.flatMap((key) => {
    const text = query.get(key);
    return text === null ? [] : [inField(key, () => readSide(text, task))];
  });
  if (sides.length === 1) throw new InputError(ONE_SIDE);
  const amount = (name: keyof typeof amountsSchema.shape): number | undefined =>
    query.has(name)
      ? validate(amountsSchema.shape[name], Number(query.get(name)), name)
      : undefined;
  return {
    task: task.id,
    view: validate(viewSchema, query.get('view') ?? 'one', 'view'),
    language: validate(languageSchema, query.get('language') ?? 'en', 'language'),
    input: query.get('input') ?? usual ?? '',
    problems: query.get('problems') ?? undefined,
    calls: amount('calls'),
    seeds: amount('seeds'),
    sides: sides.length > 0 ? sides : sidesFor(task, FIRST_COMPARISON.sides),
  };
}

function readSide(text: string, task: Task): Side {
  const side = validate(sideSchema, parseJson(text));
  const { strategy, proposer, evaluator } = side;
  if (strategy) choose(strategiesFor(task, CATALOGUE), strategy, 'strategy');
  if (proposer?.kind) choose(CATALOGUE.proposers, proposer.kind, 'proposer.kind');
  if (evaluator?.kind) choose(CATALOGUE.evaluators, evaluator.kind, 'evaluator.kind');
  return side;
}

/** The sides that suit a task, made up to two with its own strategies. Only models and budgets stay. */
export function sidesFor(task: Task, sides: Side[]): Side[] {
  const suitable = strategiesFor(task, CATALOGUE).map(({ id }) => id);
  const kept = sides
    .filter(({ strategy = '' }) => suitable.includes(strategy))
    .map(({ strategy, model, budget }): Side => ({ strategy, model, budget }));
  const { model, budget } = sides[0];
  while (kept.length < FEWEST_SIDES) kept.push({ ...nextSide(task, kept), model, budget });
  return kept;
}

/** A strategy that no side has yet, if there is one. */
export function nextSide(task: Task, sides: Side[]): Side {
  const ids = strategiesFor(task, CATALOGUE).map(({ id }) => id);
  return { strategy: ids.find((id) => sides.every(({ strategy }) => strategy !== id)) ?? ids[0] };
}
