import { z } from 'zod';
import {
  birthSchema,
  formatScore,
  InputError,
  languageSchema,
  say,
  scoreSchema,
  thoughtId,
  validate,
  type Phrase,
} from '@/lib/core';

const PINS_FORMAT = 'thoughtscope-pins';
const PINS_VERSION = 1;

/**
 * A thought that an evaluator must keep, or must cut. It carries its rivals and the rule that
 * decides among them, so the check needs no run.
 */
export const pinSchema = z.object({
  id: z.string(),
  task: z.string(),
  input: z.string(),
  language: languageSchema,
  expect: z.enum(['kept', 'cut']),
  rule: z.union([
    z.strictObject({ width: z.int().positive(), keepTies: z.boolean().optional() }),
    z.strictObject({ threshold: scoreSchema }),
  ]),
  /** The rivals and the paths to them. `node`, `rivals` and `alike` are ids among these. */
  thoughts: z.array(birthSchema).min(2),
  node: thoughtId,
  rivals: z.array(thoughtId).min(1),
  /** Rivals that are known to be as good as it is, or as bad. A tie with them is no fault. */
  alike: z.array(thoughtId).optional(),
  from: z.object({ run: z.string(), node: thoughtId, batch: z.string().nullable() }).optional(),
});
export type Pin = z.infer<typeof pinSchema>;

/** What an evaluator must do to pass. */
export function demandOf({ expect, rule, rivals }: Pin): Phrase {
  if ('threshold' in rule) {
    const line = formatScore(rule.threshold);
    return expect === 'kept'
      ? say(`Must score at least ${line}`, `得分须不低于 ${line}`)
      : say(`Must score under ${line}`, `得分须低于 ${line}`);
  }
  const [{ width }, { length }] = [rule, rivals];
  const best = width === 1 ? `the best of ${length}` : `in the best ${width} of ${length}`;
  return expect === 'kept'
    ? say(`Must be ${best}`, `须在 ${length} 个中位列前 ${width}`)
    : say(`Must not be ${best}`, `不得在 ${length} 个中位列前 ${width}`);
}

export const pinFileSchema = z.object({
  format: z.literal(PINS_FORMAT),
  version: z.literal(PINS_VERSION),
  pins: z.array(pinSchema).min(1),
});

export function pinFile(pins: Pin[]): z.infer<typeof pinFileSchema> {
  return { format: PINS_FORMAT, version: PINS_VERSION, pins };
}

export function readPinFile(file: unknown): Pin[] {
  const { format, version } = (file ?? {}) as { format?: unknown; version?: unknown };
  if (format !== PINS_FORMAT) {
    throw new InputError(
      say(
        `This is not a file of pins: its "format" should be "${PINS_FORMAT}".`,
        `这不是固定想法的文件：format 应为“${PINS_FORMAT}”。`,
      ),
    );
  }
  if (typeof version === 'number' && version > PINS_VERSION) {
    throw new InputError(
      say(
        `These pins are of version ${version}, and this thoughtscope reads up to ${PINS_VERSION}. Update it.`,
        `这个文件的版本是 ${version}，当前的 thoughtscope 最高只能读取版本 ${PINS_VERSION}。请升级。`,
      ),
    );
  }
  return validate(pinFileSchema, file).pins;
}
