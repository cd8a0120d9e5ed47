import { z } from 'zod';
import { InputError, say, validate, type Phrase } from '@/lib/core';
import { isRecord } from '@/lib/formats/text/parse-json';
import { recordAll } from '.';
import { allParts } from '../each-run';
import type { Importer } from '../importer';
import { factsFrom } from '../imported-log';
import type { SolvedProblem, ImportedStep } from './solved-problem';

const completionSchema = z.object({
  text: z.string(),
  rating: z.literal([-1, 0, 1]).nullish(),
  flagged: z.boolean().nullish(),
});
const rowSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  question: z.object({
    problem: z.string().trim().min(1),
    ground_truth_answer: z.union([z.string(), z.number()]).nullish(),
    ground_truth_solution: z.string().nullish(),
    pre_generated_steps: z.array(z.string()).nullish(),
    pre_generated_verifier_score: z.number().nullish(),
  }),
  label: z.object({
    finish_reason: z.string().nullish(),
    steps: z.array(
      z.object({
        completions: z.array(completionSchema).nullish(),
        human_completion: z.union([completionSchema, z.string()]).nullish(),
        chosen_completion: z.int().nonnegative().nullish(),
      }),
    ),
  }),
});

const RATINGS = ['-1 (bad)', '0 (neutral)', '+1 (good)'];
const GIVES_ANSWER = /^# Answer\b/m;

/** Lightman et al., "Let's Verify Step by Step": people rated several candidates for each step. */
export const prm800k: Importer = {
  id: 'prm800k',
  expects: say('rows of PRM800K', 'PRM800K 的数据行'),
  listsRuns: true,
  recognises: ({ data }) =>
    [data]
      .flat()
      .some(
        (row) =>
          isRecord(row) && isRecord(row.question) && isRecord(row.label) && 'steps' in row.label,
      ),
  itemsAre: ({ data }, list) => (data === list ? 'runs' : undefined),

  read(file) {
    const rows = [file.data].flat().map((value, index) => ({ value, number: index + 1 }));
    const placeOf = ({ number }: { number: number }): Phrase =>
      say(`row ${number}`, `第 ${number} 项`);
    const problems = allParts(file, rows, placeOf, ({ value }) => problemOf(value));
    return recordAll(file, problems, prm800k.id);
  },
};

function problemOf(value: unknown): SolvedProblem {
  const { id, question, label } = validate(rowSchema, value);
  const written = question.pre_generated_steps?.map((text) => text.trim()) ?? [];
  const steps: ImportedStep[] = [];
  const isAsWritten = (): boolean => steps.every(({ text }, i) => text === written[i]);
  for (const [
    index,
    { completions, human_completion, chosen_completion },
  ] of label.steps.entries()) {
    const family = (completions ?? []).map(stepOf);
    if (human_completion) family.push(humanStep(human_completion));
    if (family.length === 0) break;
    // Where nothing was chosen the labelling stopped, at the step that the model had written.
    const byModel = Math.max(
      0,
      family.findIndex(({ text }) => text === written[index]),
    );
    const chosen = chosen_completion ?? (human_completion ? family.length - 1 : byModel);
    if (chosen >= family.length) {
      throw new InputError(
        say(
          `label.steps.${index}: there is no completion ${chosen} to choose.`,
          `label.steps.${index}：没有可选的第 ${chosen} 个候选。`,
        ),
      );
    }
    steps.push({
      ...family[chosen],
      rivals: { steps: family.toSpliced(chosen, 1), before: chosen },
    });
  }
  const isWhole = written.length > 0 && isAsWritten();
  if (isWhole) steps.push(...written.slice(steps.length).map((text) => ({ text })));
  if (steps.length === 0) throw new InputError(say('it has no steps.', '缺少步骤。'));

  const score = isWhole ? question.pre_generated_verifier_score : undefined;
  const key = String(question.ground_truth_answer ?? question.ground_truth_solution ?? '').trim();
  const name = id?.toString();
  const sample = {
    steps,
    id: name,
    scores: typeof score === 'number' ? [score] : undefined,
    answer: GIVES_ANSWER.test(steps[steps.length - 1].text) ? undefined : null,
  };
  return {
    question: question.problem,
    expected: key ? [key] : [],
    label: name,
    facts: factsFrom({ finish_reason: label.finish_reason }),
    samples: [sample],
  };
}

/** A neutral step makes no progress, but is no error. */
function stepOf({ text, rating, flagged }: z.infer<typeof completionSchema>): ImportedStep {
  const isRated = typeof rating === 'number';
  return {
    text: text.trim(),
    correct: isRated ? rating >= 0 : undefined,
    answers: GIVES_ANSWER.test(text),
    facts: factsFrom({
      rating: isRated ? RATINGS[rating + 1] : undefined,
      flagged: flagged || undefined,
    }),
  };
}

/** A labeller wrote it as the right step, where the model had none. */
function humanStep(completion: z.infer<typeof completionSchema> | string): ImportedStep {
  const step = stepOf(typeof completion === 'string' ? { text: completion } : completion);
  const facts = [...(step.facts ?? []), ...(factsFrom({ source: 'human' }) ?? [])];
  return { ...step, correct: step.correct ?? true, facts };
}
