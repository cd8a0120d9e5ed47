import { z } from 'zod';
import { birthSchema, thoughtId } from './thought';

const { kind, text, speaker, duration, usage, error, final, remark, facts } = birthSchema.shape;

/**
 * What is learned of a thought after its birth, as when a trace's spans come out of order. A field
 * that is left out stays as it is, and null clears one. A thought's place never changes.
 */
export const amendmentSchema = z.object({
  node: thoughtId,
  ...{ kind: kind.optional(), text: text.optional(), speaker, error, facts },
  duration: duration.nullable(),
  usage: usage.nullable(),
  final: final.nullable(),
  remark: remark.nullable(),
});
export type Amendment = z.infer<typeof amendmentSchema>;
