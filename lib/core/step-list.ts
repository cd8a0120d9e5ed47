import type { Json } from './validate';

/** A state that is the steps so far, and perhaps a little more. */
export type StepsState = { steps: string[] };

/** Steps as a list that shares its beginning with the list that it grew from. Null is empty. */
export type StepList = { last: string; before: StepList; length: number } | null;

/** A state of steps as it differs from another, so that a log holds each step once. */
export type StateChange = {
  /** How many of the other state's steps it starts with. */
  keep: number;
  /** The steps after those. Left out, they are the thought's own text. */
  add?: string[];
  /** The state's other fields. */
  rest?: Record<string, Json>;
};

// Next has a copy of this module for each route, and they all read the same trees.
const LIST = Symbol.for('thoughtscope.steps');
type Listed = StepsState & { [LIST]: StepList };

const STEPS = {
  enumerable: true,
  get(this: Listed): string[] {
    return stepsAfter(this[LIST], 0);
  },
};

/**
 * A state whose `steps` are written out each time that they are read, and never held. It looks like
 * plain JSON to any reader. Code that runs once for every step of a chain reads `stepListOf` instead.
 */
export function stateWith<Rest extends object>(list: StepList, rest?: Rest): StepsState & Rest {
  const state = Object.defineProperty({}, 'steps', STEPS) as StepsState;
  return Object.assign(Object.defineProperty(state, LIST, { value: list }), rest);
}

export function withStep(list: StepList, last: string): StepList {
  return { last, before: list, length: (list?.length ?? 0) + 1 };
}

/** For states that were stored whole, as version 1 did. */
const listsOfArrays = new WeakMap<string[], StepList>();

/** A state's steps, or none if it is of another kind. */
export function stepListOf(state: Json | undefined): StepList {
  if (isListed(state)) return state[LIST];
  const steps = (state as Partial<StepsState> | null | undefined)?.steps;
  if (!Array.isArray(steps) || steps.length === 0) return null;
  if (!listsOfArrays.has(steps)) listsOfArrays.set(steps, steps.reduce(withStep, null));
  return listsOfArrays.get(steps)!;
}

export function stepCount(state: StepsState): number {
  return stepListOf(state)?.length ?? 0;
}

/** Like `reduce` over a state's steps, but it goes on from the longest beginning that it has seen. */
export function stepReducer<T>(
  next: (soFar: T, step: string) => T,
  start: T,
): (state: StepsState) => T {
  const known = new WeakMap<NonNullable<StepList>, T>();
  return (state) => {
    const fresh: NonNullable<StepList>[] = [];
    let list = stepListOf(state);
    for (; list && !known.has(list); list = list.before) fresh.push(list);
    let value = list ? (known.get(list) as T) : start;
    for (const link of fresh.reverse()) known.set(link, (value = next(value, link.last)));
    return value;
  };
}

/** How a state differs from `base`. Undefined unless `stateWith` made it. */
export function stateChange(
  state: Json | undefined,
  base: () => Json | undefined,
  text: string,
): StateChange | undefined {
  if (!isListed(state)) return undefined;
  const keep = sharedLength(state[LIST], stepListOf(base()));
  const add = stepsAfter(state[LIST], keep);
  const fields = Object.keys(state).filter((name) => name !== 'steps');
  const rest = fields.map((name) => [name, (state as Record<string, Json>)[name]]);
  return {
    keep,
    ...(!(add.length === 1 && add[0] === text) && { add }),
    ...(rest.length > 0 && { rest: Object.fromEntries(rest) }),
  };
}

export function changedState(base: Json | undefined, change: StateChange, text: string): Json {
  const { keep, add = [text] } = change;
  const { steps, ...rest } = change.rest ?? {};
  return stateWith(add.reduce(withStep, firstSteps(stepListOf(base), keep)), rest);
}

function isListed(state: Json | undefined): state is Listed {
  return typeof state === 'object' && state !== null && LIST in state;
}

function stepsAfter(list: StepList, count: number): string[] {
  const steps: string[] = [];
  for (let at = list; at && at.length > count; at = at.before) steps.push(at.last);
  return steps.reverse();
}

function firstSteps(list: StepList, count: number): StepList {
  while (list && list.length > count) list = list.before;
  return list;
}

/** By their text, so that a tree read back from the store gives what the live one did. */
function sharedLength(one: StepList, other: StepList): number {
  let shared = Math.min(one?.length ?? 0, other?.length ?? 0);
  let [a, b] = [firstSteps(one, shared), firstSteps(other, shared)];
  for (; a && b && a !== b; [a, b] = [a.before, b.before]) {
    if (a.last !== b.last) shared = a.length - 1;
  }
  return shared;
}
