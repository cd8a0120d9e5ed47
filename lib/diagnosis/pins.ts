import { z } from 'zod';
import {
  annotationsOf,
  idsOf,
  inField,
  InputError,
  judgedIn,
  lineageOf,
  makeCut,
  say,
  thoughtId,
  validate,
  withStateChanges,
  type Cut,
  type Rivals,
  type Thought,
} from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { treeOfPin } from './check-pins';
import { documentsOf, type Documents } from './documents';
import { freeze, type FrozenRun } from './experiments/frozen';
import { thoughtAt } from './labels';
import { pinSchema, type Pin } from './pin-file';

export { pinFile, pinFileSchema, pinSchema, readPinFile, type Pin } from './pin-file';

/** For a thought that no ranking can test. Wherever a pin is shown, so is its rule. */
const MIDDLE_OF_THE_SCALE = { threshold: 0.5 };

export const pinningSchema = z.strictObject({
  run: z.string(),
  node: thoughtId,
  /** The default is to keep all but what is known to be bad, and follows later labels. */
  expect: pinSchema.shape.expect.optional(),
});

/** What a pin was made from, so that it can be made again when more is known. */
interface Origin extends Pick<z.infer<typeof pinningSchema>, 'expect'> {
  at?: number;
  annotations: string;
}

function pinDocuments({ store }: Workspace): { pins: Documents<Pin>; origins: Documents<Origin> } {
  return { pins: documentsOf(store, 'pin'), origins: documentsOf(store, 'pin-origin') };
}

export function addPin(workspace: Workspace, given: unknown): Pin {
  const { run, node, expect } = validate(pinningSchema, given);
  const pin = makePin(workspace, run, node, { at: workspace.get(run).seq, expect });
  if (pin) return pin;
  throw new InputError(
    say(
      'node: only a legal step that competed for a place can be pinned.',
      'node：只有参与过竞争的合法步骤才能固定。',
    ),
  );
}

/** Every pin, brought up to date with its run's labels and rollouts. One whose run is gone stays. */
export function listPins(workspace: Workspace): Pin[] {
  const { pins, origins } = pinDocuments(workspace);
  return pins.list().map((pin) => {
    const { id, from } = pin;
    if (!from || !workspace.store.getRun(from.run)) return pin;
    const origin = origins.get(id) ?? { annotations: '{}' };
    if (origin.annotations === basisOf(workspace, from.run)) return pin;
    return makePin(workspace, from.run, from.node, origin) ?? pin;
  });
}

/** Adds the pins of a file, all or none, and gives how many of them were new. */
export function storePins(workspace: Workspace, given: Pin[]): number {
  given.forEach((pin, index) => inField(`pins.${index}`, () => treeOfPin(pin)));
  const { pins } = pinDocuments(workspace);
  const fresh = new Map(given.filter(({ id }) => !pins.get(id)).map((pin) => [pin.id, pin]));
  workspace.store.transaction(() => fresh.forEach((pin, id) => pins.put(id, pin)));
  return fresh.size;
}

/** Gives whether there was such a pin. */
export function removePin(workspace: Workspace, id: string): boolean {
  const { pins, origins } = pinDocuments(workspace);
  const found = pins.get(id) !== undefined;
  pins.delete(id);
  origins.delete(id);
  return found;
}

function basisOf({ store }: Workspace, run: string): string {
  return JSON.stringify(annotationsOf(store, run));
}

function makePin(
  workspace: Workspace,
  run: string,
  node: number,
  { at, expect: given }: Pick<Origin, 'at' | 'expect'>,
): Pin | undefined {
  const frozen = freeze(workspace, run, at);
  const { tree, truths } = frozen;
  const thought = thoughtAt(tree, node);
  const group = frozen.groups.findLast(({ thoughts }) => thoughts.includes(thought));
  if (!group) return undefined;

  // Its rivals are asked the same question as it is: the two truths are never mixed.
  const about = truths[node].viable || !truths[node].correct ? 'viable' : 'correct';
  const expect = given ?? (truths[node][about]?.value === false ? 'cut' : 'kept');
  const isAlike = (it: Thought): boolean =>
    it !== thought && truths[it.id][about]?.value === (expect === 'kept');
  const rivals = rivalsIn(frozen, group, thought);
  const alike = rivals.filter(isAlike);
  const { thoughts, ids } = excerpt(frozen, rivals);
  const { task, input, language } = tree.spec;
  const pin: Pin = {
    ...{ id: `${run}-${node}`, task, input, language, expect },
    rule: ruleFor(group.cut, expect, rivals.length, alike.length),
    node: ids(node),
    rivals: idsOf(rivals).map(ids),
    alike: idsOf(alike).map(ids),
    from: { run, node, batch: frozen.run.batch },
    thoughts,
  };
  const { pins, origins } = pinDocuments(workspace);
  pins.put(pin.id, pin);
  origins.put(pin.id, { at, expect: given, annotations: basisOf(workspace, run) });
  return pin;
}

/** The group, with one thought for each state. */
function rivalsIn({ tree }: FrozenRun, { cut, thoughts }: Rivals, pinned: Thought): Thought[] {
  if (!cut) return thoughts;
  const { placings } = makeCut({ ...cut, userKept: [pinned.id] }, judgedIn(tree));
  return thoughts.filter(({ id }) => placings.get(id) !== 'twin');
}

/** The run's own rule, where that can tell a good evaluator from a bad one. Else a ranking. */
function ruleFor(
  cut: Cut | null,
  expect: Pin['expect'],
  rivals: number,
  alike: number,
): Pin['rule'] {
  const { rule } = cut ?? {};
  if (rule && 'threshold' in rule) return rule;
  const others = rivals - alike - 1;
  if (others === 0) return MIDDLE_OF_THE_SCALE;
  if (rule && rule.width > 0 && rule.width < rivals) {
    return { width: rule.width, ...(rule.ties === 'keep-all' && { keepTies: true }) };
  }
  return { width: expect === 'kept' ? alike + 1 : others };
}

/** Some thoughts with their ancestors, numbered afresh. */
function excerpt(
  { tree, textsOnly }: FrozenRun,
  some: Thought[],
): { thoughts: Pin['thoughts']; ids(old: number): number } {
  const lineage = lineageOf(tree, idsOf(some));
  const places = new Map(lineage.map(({ id }, place) => [id, place]));
  const ids = (old: number): number => places.get(old) ?? 0;
  const thoughts = lineage.map((thought) => {
    const { id, parents, kind, text, key, final } = thought;
    const state = textsOnly ? undefined : thought.state;
    return { id: ids(id), parents: parents.map(ids), kind, text, state, key, final };
  });
  return { thoughts: withStateChanges(thoughts, (id) => thoughts[id]), ids };
}
