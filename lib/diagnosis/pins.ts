import { z } from 'zod';
import {
  birthSchema,
  completeSpec,
  InputError,
  languageSchema,
  LogBuilder,
  say,
  thoughtId,
  validate,
  type Thought,
  type Tree,
} from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { cutRuleSchema } from './contests';
import { shelf, type Shelf } from './documents';
import { freeze } from './experiments/frozen';
import { thoughtAt } from './labels';

const PINS_FORMAT = 'thoughtscope-pins';
const PINS_VERSION = 1;
/** Where the strategy had no rule of its own, the middle of the scale decides. */
const USUAL_RULE = { threshold: 0.5 };

/**
 * A thought that an evaluator must keep, or must cut. It carries its rivals and the rule that
 * decided among them, so the check needs no run and means the same on any scale of scores.
 */
export const pinSchema = z.object({
  id: z.string(),
  task: z.string(),
  input: z.string(),
  language: languageSchema,
  expect: z.enum(['kept', 'cut']),
  rule: cutRuleSchema,
  /** The rivals and the paths to them. `node` and `rivals` are ids among these. */
  thoughts: z.array(birthSchema).min(2),
  node: thoughtId,
  rivals: z.array(thoughtId).min(1),
  from: z.object({ run: z.string(), node: thoughtId, batch: z.string().nullable() }).optional(),
});
export type Pin = z.infer<typeof pinSchema>;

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

export function treeOfPin({ task, input, language, thoughts }: Pin): Tree {
  const log = new LogBuilder();
  const spec = completeSpec({ task, input, language, strategy: '', model: '' });
  log.add({ type: 'config', spec, root: thoughts[0] });
  log.add({ type: 'expand', node: 0, thoughts: thoughts.slice(1) });
  return log.tree;
}

export const pinningSchema = z.strictObject({
  run: z.string(),
  node: thoughtId,
  /** The default is to keep all but what is known to be dead. */
  expect: pinSchema.shape.expect.optional(),
});

export function pinsIn(workspace: Workspace): Shelf<Pin> {
  return shelf(workspace.store, 'pin');
}

export function addPin(workspace: Workspace, given: unknown): Pin {
  const { run, node, expect } = validate(pinningSchema, given);
  const frozen = freeze(workspace, run);
  const { tree, viability } = frozen;
  const thought = thoughtAt(tree, node);
  const contest = frozen.contests.find(({ rivals }) => rivals.includes(thought));
  if (!contest) {
    throw new InputError(
      say(
        'node: only a legal step that competed for a place can be pinned.',
        'node：只有参与过竞争的合法步骤才能固定。',
      ),
    );
  }
  const rule = contest.rule ?? USUAL_RULE;
  const siblings = contest.rivals.filter(({ parents }) => parents[0] === thought.parents[0]);
  const rivals = 'width' in rule ? contest.rivals : siblings;
  const { thoughts, ids } = excerpt(tree, rivals);
  const { task, input, language } = tree.spec;
  const pin: Pin = {
    ...{ id: `${run}-${node}`, task, input, language, rule },
    expect: expect ?? (viability[node] === 'dead' ? 'cut' : 'kept'),
    node: ids(node),
    rivals: rivals.map(({ id }) => ids(id)),
    from: { run, node, batch: frozen.run.batch },
    thoughts,
  };
  pinsIn(workspace).put(pin.id, pin);
  return pin;
}

/** Some thoughts with their ancestors, numbered afresh. */
function excerpt(
  tree: Tree,
  some: Thought[],
): { thoughts: Pin['thoughts']; ids(old: number): number } {
  const wanted = new Set(some.map(({ id }) => id));
  for (const id of wanted) for (const parent of tree.thoughts[id].parents) wanted.add(parent);
  const order = [...wanted].sort((a, b) => a - b);
  const places = new Map(order.map((id, place) => [id, place]));
  const ids = (old: number): number => places.get(old) ?? 0;
  const thoughts = order.map((old) => {
    const { parents, kind, text, state, key } = tree.thoughts[old];
    return { id: ids(old), parents: parents.map(ids), kind, text, state, key };
  });
  return { thoughts, ids };
}
