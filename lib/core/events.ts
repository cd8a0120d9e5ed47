import { z } from 'zod';
import { activityShape, trialSchema } from './activity';
import { amendmentSchema } from './amendment';
import { interventionSchema } from './branch';
import { cutSchema } from './cut';
import { effectSchema } from './effect';
import { phraseSchema } from './phrase-schema';
import { runSpecSchema } from './spec';
import { birthSchema, judgementSchema, markGroupSchema, scoreSchema, thoughtId } from './thought';
import { jsonSchema } from './validate';

export const EVENT_VERSION = 1;

export const outcomeSchema = z.enum(['solved', 'answered', 'exhausted', 'budget', 'stopped']);
export type Outcome = z.infer<typeof outcomeSchema>;

/** A journal entry that an event rests on. A key seen before in the log was not paid again. */
export const callRefSchema = z.object({
  key: z.string(),
  /** A model's role, or "tool" for an entry that is no request to a model. */
  role: z.string(),
  /** Null when the server did not say, or when no price is set. */
  inputTokens: z.number().nullable(),
  outputTokens: z.number().nullable(),
  cost: z.number().nullable(),
  /** In the journal only: what a spending cap counted for a call whose cost is unknown. */
  charged: z.number().optional(),
});
export type CallRef = z.infer<typeof callRefSchema>;

/** Where an imported run came from. */
export const sourceSchema = z.object({
  format: z.string(),
  /** The source's own id for the run. */
  label: z.string().optional(),
  notes: z.array(phraseSchema).optional(),
  /** What the source says the run used. */
  usage: z
    .object({
      calls: z.number().optional(),
      inputTokens: z.number().optional(),
      outputTokens: z.number().optional(),
      cost: z.number().optional(),
    })
    .optional(),
  /** Milliseconds from its start to its end. */
  duration: z.number().nonnegative().optional(),
  trial: trialSchema.optional(),
  meta: z.record(z.string(), jsonSchema).optional(),
});
export type Source = z.infer<typeof sourceSchema>;

const marks = z.array(markGroupSchema);
const endFields = {
  outcome: outcomeSchema,
  node: thoughtId.optional(),
  answer: z.string().optional(),
  /** With `exhausted`: an agent's run ended in an error, or its grader failed it. */
  failed: z.boolean().optional(),
  why: phraseSchema,
};
const backtrackFields = {
  from: thoughtId,
  to: thoughtId,
  marks,
  /** Whether `to` may be asked for children again. */
  retry: z.boolean().optional(),
  why: phraseSchema.optional(),
};
/** `via` names one of the strategy's own performers, which reads `args`. */
const custom = { via: z.string().optional(), args: z.record(z.string(), jsonSchema).optional() };

/** One piece of a step's work. Each yields exactly one event, of the type that `do` names. */
export const actionSchema = z.discriminatedUnion('do', [
  z.object({
    do: z.literal('expand'),
    node: thoughtId,
    /** How many times the thought has been expanded before. */
    round: z.int().nonnegative(),
    /** Earlier children that the proposer is told about, and why each failed. */
    tried: z.array(z.object({ node: thoughtId, why: phraseSchema.optional() })).optional(),
    /** Added to the role's temperature. */
    warmer: z.number().optional(),
    ...custom,
  }),
  z.object({
    do: z.literal('score'),
    nodes: z.array(thoughtId),
    /** Above 0 when asking again, so that the journal does not return the same samples. */
    round: z.int().nonnegative(),
    ...custom,
  }),
  z.object({ do: z.literal('prune'), marks, ...custom }),
  z.object({ do: z.literal('backtrack'), ...backtrackFields, ...custom }),
  z.object({
    do: z.literal('visit'),
    node: thoughtId,
    reward: scoreSchema.optional(),
    rollout: z.array(z.string()).optional(),
    ...custom,
  }),
  z.object({ do: z.literal('end'), ...endFields, ...custom }),
]);
export type Action = z.infer<typeof actionSchema>;
export type ActionOf<Do extends Action['do']> = Extract<Action, { do: Do }>;

export const stepSchema = z.object({
  /** The line of the strategy's pseudocode. */
  line: z.string(),
  why: phraseSchema,
  focus: thoughtId.optional(),
  /** What the strategy must remember, such as a depth limit. It is merged into `tree.notes`. */
  notes: z.record(z.string(), jsonSchema).optional(),
  /** The cuts made since the step before, or made again with another result. */
  cuts: z.array(cutSchema).optional(),
  amends: z.array(amendmentSchema).optional(),
  actions: z.array(actionSchema),
});
export type Step = z.infer<typeof stepSchema>;

export const eventBodySchema = z.discriminatedUnion('type', [
  /** The first event has the root. A later one changes the spec and reopens the run. */
  z.object({
    type: z.literal('config'),
    spec: runSpecSchema,
    root: birthSchema.optional(),
    source: sourceSchema.optional(),
  }),
  stepSchema.extend({ type: z.literal('step') }),
  z.object({
    type: z.literal('expand'),
    node: thoughtId,
    via: z.string().optional(),
    thoughts: z.array(birthSchema),
    ignored: z.array(z.string()).optional(),
    marks: marks.optional(),
    why: phraseSchema.optional(),
  }),
  z.object({
    type: z.literal('score'),
    /** `byHand` is a person's score, and null lifts it. A null judgement takes one back. */
    scores: z.array(
      z.object({
        node: thoughtId,
        judgement: judgementSchema.nullable().optional(),
        byHand: scoreSchema.nullable().optional(),
      }),
    ),
    /** What an outside agent's judge used. */
    usage: activityShape.usage,
    duration: activityShape.duration,
  }),
  z.object({ type: z.literal('prune'), marks }),
  z.object({ type: z.literal('backtrack'), ...backtrackFields }),
  z.object({
    type: z.literal('visit'),
    node: thoughtId,
    reward: scoreSchema,
    /**
     * The steps of a simulation, which are not thoughts of the tree. An event that has them only
     * reports the reward; a second one, without them, backs it up.
     */
    rollout: z.array(z.string()).optional(),
    why: phraseSchema.optional(),
  }),
  z.object({ type: z.literal('end'), ...endFields }),
]);
export type EventBody = z.infer<typeof eventBodySchema>;
export type BodyOf<Type extends EventBody['type']> = Extract<EventBody, { type: Type }>;

export const authorSchema = z.enum(['strategy', 'user', 'external']);
export type Author = z.infer<typeof authorSchema>;

const envelopeSchema = z.object({
  v: z.literal(EVENT_VERSION),
  seq: z.int().positive(),
  /** Milliseconds since 1970. */
  time: z.number(),
  by: authorSchema,
  /** Which action of the current step this event answers. */
  slot: z.int().nonnegative().optional(),
  calls: z.array(callRefSchema).optional(),
  /** Milliseconds of work since the event before, leaving out pauses and pacing. */
  took: z.number().optional(),
  /** The `seq` of the edit that this event takes back. */
  undoes: z.int().positive().optional(),
  /** On a person's edit: what will come of it. */
  effect: effectSchema.optional(),
  /** On a person's edit of a model's thinking. */
  intervention: interventionSchema.optional(),
});
export type Envelope = z.infer<typeof envelopeSchema>;

export const runEventSchema = z.intersection(envelopeSchema, eventBodySchema);
export type RunEvent = Envelope & EventBody;
export type EventOf<Type extends EventBody['type']> = Envelope & BodyOf<Type>;

/** An event before it has its place in a log. */
export type UnsealedEvent = EventBody & Omit<Envelope, 'v' | 'seq' | 'time'>;

export function seal(event: UnsealedEvent, seq: number, time: number): RunEvent {
  return Object.assign({ v: EVENT_VERSION, seq, time } as const, event);
}
