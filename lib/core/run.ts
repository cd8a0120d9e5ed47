import { z } from 'zod';
import type { TrialRecord } from './activity';
import type { Annotations } from './annotations';
import type { Effect } from './effect';
import type { Waiting } from './errors';
import type { Outcome, RunEvent } from './events';
import { LIMITS } from './limits';
import type { CallRecord } from './model';
import type { Phrase } from './phrase';
import { INTERVENTIONS } from './sentence';
import type { Span } from './span';
import { budgetSchema, specInputSchema } from './spec';
import { changesSchema } from './spend';
import type { RunUsage } from './tally';
import { type AnswerCheck, scoreSchema, thoughtId } from './thought';
import type { Tree } from './tree';

export type RunStatus = 'running' | 'pausing' | 'paused' | 'ended';

/** `driven` by a strategy here, written by an `external` agent, or `imported`: fixed, or a trace that is still coming. */
export type RunMode = 'driven' | 'external' | 'imported';

/** A run as the API gives it and the store lists it. */
export interface Run {
  id: string;
  status: RunStatus;
  outcome: Outcome | null;
  answer: string | null;
  /** Why the run paused by itself, is waiting, or ended without an answer. */
  notice: string | null;
  seq: number;
  usage: RunUsage;

  /** How the answer that it ended on was checked. A wrong one is here, and not in `answer`. */
  check?: AnswerCheck;
  /** The notice in each language. */
  noticePhrase: Phrase | null;
  waiting: Waiting | null;
  /** What will come of the latest event, if that is a person's edit. */
  effect?: Effect;
  /** What was learned about the model's server, such as a parameter that it refuses. */
  notes: Phrase[];
  cost: number | null;
  /** For someone else's run: the milliseconds that it took, or null if that was not recorded. */
  duration?: number | null;
  /** An agent's run ended in an error, or its grader failed it. `notice` says why. */
  failed?: boolean;
  trial?: TrialRecord;
  thoughts: number;
  name: string;
  mode: RunMode;
  task: string;
  input: string;
  strategy: string;
  evaluator: string;
  model: string;
  /** Some of it came from the practice model, a simulator. */
  simulated: boolean;
  /** The search was shown the truth by the `oracle` evaluator. */
  usesOracle: boolean;
  /** Set on an ended run that the answer key told which answers to keep, as it does Reflexion. */
  usesKey?: boolean;
  batch: string | null;
  /** For a fork of a capped batch's run: that batch, whose caps it stays under. */
  capsFrom?: string;
  /** The batch whose cap has paused it. */
  heldBy?: string;
  /** The source's own id for an imported run. */
  label: string | null;
  forkOf: { run: string; at: number } | null;
  createdAt: number;
}

/** A batch holds the runs that name it, in the order they were stored. */
export interface Batch {
  id: string;
  name: string;
  kind: 'run' | 'import' | 'replay';
  createdAt: number;
  /** Its runs are sent by other programs as they happen, so it may still grow. */
  live?: boolean;
  /** What an importer had to say about the file. */
  warnings: Phrase[];
}

/** A whole run as an importer gives it, or an exporter takes it. */
export interface RunLog {
  name: string;
  events: RunEvent[];
  calls: CallRecord[];
  /** Left out when there are none. */
  annotations?: Annotations;
  /** For a trace that is being imported: the spans that it was drawn from. */
  spans?: Span[];
  /** For a log on its way from an importer to the store: its events, folded already. */
  tree?: Tree;
  /** For a run of a shared batch: what its log alone does not decide. */
  summary?: Pick<Run, 'status' | 'usage' | 'cost' | 'label' | 'simulated' | 'usesOracle'>;
}

const node = thoughtId;
const text = z.string().trim().min(1).max(LIMITS.textLength);

export const commandSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['step', 'pause', 'stop', 'undo']) }),
  z.strictObject({
    type: z.literal('resume'),
    /** A limit that is left out stays as it is, and null clears one. */
    budget: changesSchema(budgetSchema).optional(),
    /** Milliseconds to rest after each step, so that a person can follow. The default is 0. */
    pace: z.number().min(0).max(60_000).optional(),
  }),
  z.strictObject({ type: z.literal('rescore'), node, score: scoreSchema.nullable().optional() }),
  z.strictObject({ type: z.enum(['prune', 'restore', 'backtrack']), node }),
  z.strictObject({ type: z.literal('add'), node, text }),
  /** At a sentence of thinking. The model then goes on from there, even if the run was paused. */
  z.strictObject({
    type: z.literal('intervene'),
    how: z.enum(INTERVENTIONS),
    node,
    text: text.optional(),
  }),
  /** A person's reply in the model's place. With `call` it answers that question and no other. */
  z.strictObject({ type: z.literal('reply'), text, call: z.string().optional() }),
]);
export type Command = z.infer<typeof commandSchema>;
export type EditCommand = Extract<Command, { node: number }>;

/** Without `at`, the fork starts from the run's last event. */
export const forkSchema = specInputSchema.partial().extend({ at: z.int().positive().optional() });
export type ForkRequest = z.input<typeof forkSchema>;

/** A call for these thoughts is under way, with its text so far, or is over. */
export interface LiveCall {
  live: 'call';
  key: string;
  role: string;
  nodes: number[];
  /** The reply so far, or its thinking until there is some. */
  text: string;
  /** Where thinking was asked for: the new thinking so far, which follows the thought in `nodes`. */
  thinking?: string;
  over: boolean;
}

/** Sent to viewers as it happens, and never stored. */
export type LiveMessage = { live: 'status'; run: Run } | LiveCall | { live: 'deleted' };
