import { z } from 'zod';
import { clip, InputError, say, validate } from '@/lib/core';
import { isMissing, parseNumber } from '@/lib/formats/text/parse-number';

const paths = z.array(z.string());
const stepSchema = z.object({
  ys: paths.optional(),
  new_ys: paths,
  values: z.array(z.unknown()).nullish(),
  select_new_ys: paths,
});
const stepsSchema = z.array(stepSchema);

export interface LoggedCandidate {
  /** Its parent's path, and then its own text. */
  path: string;
  text: string;
  /** Unset for the root. */
  parent?: LoggedCandidate;
  raw?: number;
  kept: boolean;
  /** The first candidate of its level with the same path. */
  repeats?: LoggedCandidate;
}

export interface LoggedLevel {
  /** The thoughts that were expanded, in the log's order. */
  beam: LoggedCandidate[];
  candidates: LoggedCandidate[];
}

/** Rebuilds the tree from a log that holds only the text of whole paths. */
export function readLevels(steps: unknown, root: LoggedCandidate): LoggedLevel[] {
  const levels: LoggedLevel[] = [];
  let before = [root];
  let selected = [root.path];
  validate(stepsSchema, steps, 'steps').forEach((step, index) => {
    const place = `steps.${index}`;
    const beam = index === 0 ? [root] : pick(before, step.ys ?? selected, `${place}.ys`);
    const candidates = attach(step.new_ys, beam, `${place}.new_ys`);
    score(candidates, step.values ?? [], `${place}.values`);
    selected = step.select_new_ys;
    for (const kept of pick(candidates, selected, `${place}.select_new_ys`)) kept.kept = true;
    levels.push({ beam: [...new Set(beam)], candidates });
    before = candidates;
  });
  return levels;
}

function indicesByPath(candidates: LoggedCandidate[]): Map<string, number[]> {
  const indices = new Map<string, number[]>();
  candidates.forEach(({ path }, index) => {
    const copies = indices.get(path);
    if (copies) copies.push(index);
    else indices.set(path, [index]);
  });
  return indices;
}

/** A path that is named twice means its first copy, and then its second. */
function pick(candidates: LoggedCandidate[], wanted: string[], place: string): LoggedCandidate[] {
  const indices = indicesByPath(candidates);
  return wanted.map((path, position) => {
    const copies = indices.get(path);
    if (!copies) throw stray(`${place}.${position}`, path);
    const [index] = copies;
    if (copies.length > 1) copies.shift();
    return candidates[index];
  });
}

/**
 * The candidates come grouped by parent, in the beam's order. That tells two copies of a parent
 * apart; where they are neighbours, the second starts when a proposal comes round again.
 */
function attach(newPaths: string[], beam: LoggedCandidate[], place: string): LoggedCandidate[] {
  const parents = indicesByPath(beam);
  const lengths = [...new Set(beam.map(({ path }) => path.length))].sort((a, b) => b - a);
  const firsts = new Map<string, LoggedCandidate>();
  const lastParent = new Map<string, number>();
  let cursor = 0;
  return newPaths.map((path, position) => {
    const length = lengths.find((it) => parents.has(path.slice(0, it)));
    if (length === undefined) throw stray(`${place}.${position}`, path);
    const copies = parents.get(path.slice(0, length)) ?? [];
    const text = path.slice(length).replace(/\r?\n$/, '');
    const comesRound = lastParent.get(path) === cursor && text.trim() !== '';
    if (comesRound && beam[cursor + 1]?.path === beam[cursor].path) cursor += 1;
    cursor = copies.find((index) => index >= cursor) ?? copies[0];
    lastParent.set(path, cursor);

    const candidate = { path, text, parent: beam[cursor], kept: false, repeats: firsts.get(path) };
    if (!candidate.repeats) firsts.set(path, candidate);
    return candidate;
  });
}

function score(candidates: LoggedCandidate[], values: unknown[], place: string): void {
  if (values.length > 0 && values.length !== candidates.length) {
    throw new InputError(
      say(
        `${place}: the number of scores (${values.length}) is not the number of candidates (${candidates.length}).`,
        `${place}：分数的个数（${values.length}）与候选的个数（${candidates.length}）不一致。`,
      ),
    );
  }
  values.forEach((value, index) => {
    candidates[index].raw = parseNumber(value);
    if (candidates[index].raw !== undefined || isMissing(value)) return;
    validate(z.number(), value, `${place}.${index}`);
  });
}

function stray(place: string, path: string): InputError {
  const shown = clip(path, 60);
  return new InputError(
    say(
      `${place}: "${shown}" does not follow from the paths before it.`,
      `${place}：“${shown}”接不上此前的任何路径。`,
    ),
  );
}
