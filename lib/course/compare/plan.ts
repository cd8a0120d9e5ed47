import {
  choose,
  clip,
  HUMAN_MODEL,
  inField,
  InputError,
  PRACTICE_MODEL,
  ROLES,
  say,
  validate,
  type Language,
  type Phrase,
  type SpecInput,
} from '@/lib/core';
import { CATALOGUE, resolveSpec, Workspace } from '@/lib/engine';
import { amountsSchema, SIDE_LETTERS, methodOf, type Comparison } from './comparison';
import { sideNames } from './names';
import { builtInProblems, readProblems } from './problems';

const MOST_RUNS = 5000;

export interface Entrant {
  letter: string;
  name: Phrase;
  method: Omit<SpecInput, 'input'>;
  /** The real models that it asks. */
  models: string[];
  /** It needs what only a server has. Any other side runs in the browser. */
  onServer: boolean;
}

/** The runs that a comparison comes to: one for each entrant, input and seed. */
export interface ComparisonPlan {
  task: string;
  entrants: Entrant[];
  inputs: string[];
  /** On one problem there is one try, and a side keeps its own seed. */
  seeds: number[];
}

/** Checks all that can be checked with no server. An error begins with its field, or its side's letter. */
export function comparisonPlan(
  comparison: Comparison,
  pageLanguage: Language,
  hasServer: boolean,
): ComparisonPlan {
  const { task, sides, language = pageLanguage } = comparison;
  const { seeds } = validate(amountsSchema, comparison);
  const many = comparison.view === 'many';
  const inputs = many
    ? inField('problems', () => checkedSet(comparison, seeds, language))
    : [comparison.input];
  if (!many)
    inField('input', () => choose(CATALOGUE.tasks, task, 'task').open(inputs[0], language));

  const names = sideNames(comparison);
  const { environment } = new Workspace();
  const entrants = sides.map((side, index) =>
    inField(SIDE_LETTERS[index], (): Entrant => {
      const method = methodOf(comparison, side, language);
      const models = realModelsOf(method);
      const onServer = hasServer && (models.length > 0 || side.evaluator?.kind === 'http');
      if (!onServer) resolveSpec({ ...method, input: inputs[0] }, environment);
      return { letter: SIDE_LETTERS[index], name: names[index], method, models, onServer };
    }),
  );
  return {
    task,
    entrants,
    inputs,
    seeds: Array.from({ length: many ? seeds : 1 }, (_, i) => i + 1),
  };
}

export function runsPerSide({ inputs, seeds }: ComparisonPlan): number {
  return inputs.length * seeds.length;
}

function checkedSet(
  { task, problems, sides }: Comparison,
  seeds: number,
  language: Language,
): string[] {
  const inputs = problems === undefined ? builtInProblems(task, language) : readProblems(problems);
  if (inputs.length === 0) throw new InputError(say('there are none.', '没有任何问题。'));
  const runs = inputs.length * seeds * sides.length;
  if (runs > MOST_RUNS) {
    const why = say(
      `these come to ${runs} runs, and a comparison holds at most ${MOST_RUNS}.`,
      `共需 ${runs} 次运行，而一次对比最多 ${MOST_RUNS} 次。`,
    );
    throw new InputError(why, 'too_large');
  }
  const { open } = choose(CATALOGUE.tasks, task, 'task');
  for (const input of inputs) inField(`“${clip(input, 30)}”`, () => open(input, language));
  return inputs;
}

function realModelsOf(method: Entrant['method']): string[] {
  const models = [method.model, ...ROLES.map((role) => method[role]?.model)];
  if (method.model === HUMAN_MODEL) throw unattended('model');
  if (models.includes(HUMAN_MODEL) || method.evaluator?.kind === 'human') throw unattended();
  return [...new Set(models)].flatMap((it) => (it && it !== PRACTICE_MODEL ? [it] : []));
}

function unattended(field?: string): InputError {
  const en = 'a comparison runs by itself, so no side can wait for a person.';
  const zh = '对比会自动运行，任何一方都不能等待人来作答。';
  return new InputError(field ? say(`${field}: ${en}`, `${field}：${zh}`) : say(en, zh));
}
