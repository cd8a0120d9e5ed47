import { z } from 'zod';
import { combinationSchema } from './combine';
import { USUAL_DIAL } from './complete-spec';
import { LIMITS } from './limits';
import { say } from './phrase';
import { languageSchema } from './phrase-schema';
import { field, jsonSchema } from './validate';

export const ROLES = ['proposer', 'evaluator', 'backtracker', 'critic'] as const;
export type Role = (typeof ROLES)[number];

const modelName = z.string().min(1).max(200);

/** What any role may set for itself. Without a model, a role uses the run's. */
export const roleShape = {
  model: modelName.optional(),
  prompt: z.string().min(1).max(LIMITS.textLength).optional(),
  temperature: z.number().min(0).max(2).optional(),
  maxTokens: z.int().positive().optional(),
};
const roleSchema = z.strictObject(roleShape);

/** A proposer or evaluator. Its own options stand beside the role's, and its kind checks them. */
const methodSchema = z.object({ ...roleShape, kind: z.string() }).catchall(z.unknown());
export type MethodSpec = z.infer<typeof methodSchema>;

const count = z.int().positive();
export const budgetSchema = z.strictObject({
  calls: count.optional().meta(field(say('Calls', '调用次数'))),
  tokens: count.optional().meta(field(say('Tokens', '词元数'))),
  thoughts: count
    .max(LIMITS.thoughts)
    .optional()
    .meta(field(say('Thoughts', '想法数'))),
  iterations: count.optional().meta(field(say('Iterations', '迭代次数'))),
  seconds: z
    .number()
    .positive()
    .optional()
    .meta(field(say('Seconds', '秒数'))),
  cost: z
    .number()
    .positive()
    .optional()
    .meta(field(say('Spending cap', '花费上限'))),
});
export type Budget = z.infer<typeof budgetSchema>;

/** Options that every strategy has, beside its own. */
export const commonOptionsSchema = z.strictObject({
  maxDepth: count
    .max(LIMITS.depth)
    .optional()
    .meta(field(say('Depth limit', '深度上限'))),
  maxChildren: count
    .max(LIMITS.children)
    .default(40)
    .meta(field(say('Children per reply', '每次回复的子节点上限'))),
  checks: z
    .boolean()
    .default(true)
    .meta(
      field(
        say('Check steps by the rules', '按规则检查每一步'),
        say(
          'Off leaves legality, the goal and the answer to the model, as the paper does.',
          '关闭后，合法性、目标和答案都交给模型判断，与论文一致。',
        ),
      ),
    ),
  finish: z
    .enum(['model', 'rule'])
    .default('model')
    .meta(
      field(
        say('Last move', '最后一步'),
        say(
          'The rules can settle a state that is one move from the end, without a call.',
          '离终点只差一步的状态可以由规则直接判定，不必调用模型。',
        ),
      ),
    ),
});
export type CommonOptions = z.infer<typeof commonOptionsSchema> & { maxDepth: number };

const dial = z.number().min(0).max(10).default(USUAL_DIAL);
/** Each dial multiplies the practice model's usual rate of a mistake; 0 turns it off. */
export const practiceSchema = z.strictObject({
  mistakes: dial.meta(field(say('All mistakes', '所有错误'))),
  slips: dial.meta(field(say('Wrong steps', '错误步骤'))),
  misses: dial.meta(field(say('Good steps overlooked', '漏掉好步骤'))),
  misjudgements: dial.meta(field(say('Wrong verdicts', '错误评判'))),
  unreadable: dial.meta(field(say('Unreadable replies', '无法解析的回复'))),
  boasts: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .meta(
      field(
        say('Boasts', '自夸'),
        say(
          'The share of a question’s wrong chains that claim to have been checked. Above 0, the judge believes such claims.',
          '问答题中，算错却自称检查过的思维链所占的比例。大于 0 时，评判器会相信这类说法。',
        ),
      ),
    ),
});
/** `boasts` is a share of its own, and multiplies nothing. */
export type PracticeDials = Omit<z.infer<typeof practiceSchema>, 'boasts'>;

/** How an evaluator's scores become verdicts: under `threshold` a step or a solution fails. */
export const scoringSchema = z.strictObject({
  threshold: z.number().min(0).max(1).optional(),
  combine: combinationSchema.optional(),
});
export type Scoring = Required<z.infer<typeof scoringSchema>>;
export const USUAL_SCORING: Scoring = { threshold: 0.5, combine: 'min' };

/** A run spec as a person writes it. */
export const specInputSchema = z.strictObject({
  task: z.string(),
  /** Text. A list or an object is read as its JSON. */
  input: jsonSchema,
  name: z.string().max(200).optional(),
  strategy: z.string().optional(),
  options: z.record(z.string(), z.unknown()).optional(),
  model: modelName.optional(),
  proposer: methodSchema.partial().optional(),
  evaluator: methodSchema.partial().optional(),
  /** For a run, the defaults of the strategy's options of the same names. */
  scoring: scoringSchema.optional(),
  backtracker: roleSchema.optional(),
  critic: roleSchema.optional(),
  budget: budgetSchema.optional(),
  practice: practiceSchema.optional(),
  /** The language of the prompts. */
  language: languageSchema.optional(),
  concurrency: count.max(LIMITS.concurrency).optional(),
  seed: z.int().optional(),
  paused: z.boolean().optional(),
});
export type SpecInput = z.input<typeof specInputSchema>;

/** A spec as the log stores it, with every default filled in. */
export const runSpecSchema = z.object({
  task: z.string(),
  input: z.string(),
  strategy: z.string(),
  options: z.record(z.string(), z.unknown()),
  model: z.string(),
  proposer: methodSchema,
  evaluator: methodSchema,
  backtracker: roleSchema,
  critic: roleSchema,
  budget: budgetSchema,
  practice: practiceSchema,
  language: languageSchema,
  concurrency: count,
  seed: z.int(),
});
export type RunSpec = z.infer<typeof runSpecSchema>;

/** Stands where a text was left out of a shared run, so nobody takes the gap for a built-in prompt. */
export const LEFT_OUT = '[left out]';

/** A role to ask a model with. In place of a prompt that was left out, it has the built-in one. */
export function askable<T extends { prompt?: unknown }>(role: T): T {
  const { prompt, ...others } = role;
  return prompt === LEFT_OUT ? (others as T) : role;
}

export const PRACTICE_MODEL = 'practice';
export const HUMAN_MODEL = 'human';

export function modelFor(spec: RunSpec, role: Role): string {
  return spec[role].model ?? spec.model;
}
