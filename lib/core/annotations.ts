import { z } from 'zod';
import { CONTINUATIONS } from './branch';
import { MOVES } from './sentence';
import type { Store } from './store';
import type { Json } from './validate';

export const labelSchema = z.enum(['good', 'bad']);
export type Label = z.infer<typeof labelSchema>;
/** By thought id. */
export type Labels = Record<number, Label>;

/** How many continuations of a thought ended right, and which model wrote them. */
const rolloutCountSchema = z
  .object({
    right: z.int().nonnegative(),
    total: z.int().positive(),
    model: z.string(),
    /** Along a trace: those that were cut off or could not be checked, and how the model went on. */
    unchecked: z.int().positive().optional(),
    continuation: z.enum(CONTINUATIONS).optional(),
  })
  .refine(({ right, total }) => right <= total, 'more are right than were made');
export type RolloutCount = z.infer<typeof rolloutCountSchema>;

/** Another reading of a sentence of thinking. The parent is an earlier sentence, or the root. */
export const correctionSchema = z.object({
  move: z.enum(MOVES).optional(),
  parent: z.int().nonnegative().optional(),
});
export type Correction = z.infer<typeof correctionSchema>;

export const NOTE_LENGTH = 20_000;
/** A run has one report. A batch has one for each tab of its page. */
export const RUN_REPORTS = ['diagnosis'] as const;
export const BATCH_REPORTS = [
  'report',
  'trials',
  'thinking',
  'results',
  'grade',
  'fix',
  'improve',
  'replay',
] as const;
export type ReportName = (typeof RUN_REPORTS | typeof BATCH_REPORTS)[number];

/**
 * What was learned about a run's thoughts afterwards. It stands beside the log and not in it, so
 * no search can read it, and an imported run can have it.
 */
export interface Annotations {
  /** A person's word on whether the thought can still reach the answer. */
  labels?: Labels;
  /** A person's word on whether it is a correct step. */
  correctness?: Labels;
  rollouts?: Record<number, RolloutCount>;
  /** A person's reading of a sentence, which wins over a model's. */
  corrections?: Record<number, Correction>;
  modelReading?: Record<number, Correction & { model: string }>;
  /** What a person wrote about a thought. */
  notes?: Record<number, string>;
  /** The same about a report. A batch has these too, under its own id. */
  reportNotes?: Partial<Record<ReportName, string>>;
}

const idKey = z.string().regex(/^(?:0|[1-9]\d*)$/, 'expected the id of a thought');
const note = z.string().min(1).max(NOTE_LENGTH);
export const annotationsSchema = z.object({
  labels: z.record(idKey, labelSchema).optional(),
  correctness: z.record(idKey, labelSchema).optional(),
  rollouts: z.record(idKey, rolloutCountSchema).optional(),
  corrections: z.record(idKey, correctionSchema).optional(),
  modelReading: z.record(idKey, correctionSchema.extend({ model: z.string() })).optional(),
  notes: z.record(idKey, note).optional(),
  reportNotes: z.partialRecord(z.enum([...RUN_REPORTS, ...BATCH_REPORTS]), note).optional(),
});

/** The annotations of the thoughts that have a new id, under that id; undefined if none is left. */
export function renumbered(
  annotations: Annotations = {},
  idFor: (id: number) => number | undefined,
): Annotations | undefined {
  const kinds = NAMES.flatMap((name): [string, unknown][] => {
    if (name === 'reportNotes') return annotations[name] ? [[name, annotations[name]]] : [];
    const entries = Object.entries(annotations[name] ?? {}).flatMap(([old, value]) => {
      const id = idFor(Number(old));
      if (id === undefined) return [];
      const { parent } = value as Correction;
      return [[id, parent === undefined ? value : { ...value, parent: idFor(parent) }]];
    });
    return entries.length > 0 ? [[name, Object.fromEntries(entries)]] : [];
  });
  return kinds.length > 0 ? Object.fromEntries(kinds) : undefined;
}

/** Each is a kind of document in the store, under the run's id. */
const KINDS = {
  labels: 'labels',
  correctness: 'correctness',
  rollouts: 'rollout-counts',
  corrections: 'corrections',
  modelReading: 'model-reading',
  notes: 'notes',
  reportNotes: 'report-notes',
} as const;
const NAMES = Object.keys(KINDS) as (keyof Annotations)[];

export function annotationsOf(store: Store, run: string): Annotations {
  const stored = NAMES.map((name) => [name, store.getDocument(KINDS[name], run)] as const);
  return Object.fromEntries(stored.filter(([, value]) => Object.keys(value ?? {}).length > 0));
}

/** The runs and batches on which a note was ever written. */
export function ownersOfNotes(store: Store): string[] {
  const stored = [KINDS.notes, KINDS.reportNotes].flatMap((kind) => store.listDocuments(kind));
  return [...new Set(stored.map(({ id }) => id))];
}

/** Replaces the kinds that are given, and leaves the others. */
export function putAnnotations(store: Store, run: string, annotations: Annotations): void {
  for (const name of NAMES) {
    if (annotations[name]) store.putDocument(KINDS[name], run, annotations[name] as Json);
  }
}

export function deleteAnnotations(store: Store, run: string): void {
  for (const name of NAMES) store.deleteDocument(KINDS[name], run);
}
