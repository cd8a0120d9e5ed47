import { InputError, say, type Phrase } from '@/lib/core';
import { isMissing, parseNumber } from '@/lib/formats/text/parse-number';
import { isBlank, notA, unpackedList, verdictOf } from './cells';

export type StepLabels = (boolean | undefined)[];

/**
 * From the first wrong step: those before it are right, and nothing is known of those after.
 * `noneIsSound` says that the file writes null, and not -1, for a solution with no wrong step.
 */
export function labelsUpTo(
  cell: unknown,
  steps: number,
  { from, noneIsSound }: { from: 0 | 1; noneIsSound: boolean },
): StepLabels | undefined {
  if (isMissing(cell))
    return noneIsSound && cell !== undefined ? Array(steps).fill(true) : undefined;
  const given = typeof cell === 'boolean' ? undefined : parseNumber(cell);
  if (given === undefined || !Number.isInteger(given) || given < -1) {
    throw notA('label', cell, say('a step’s number, or -1', '步骤的序号或 -1'));
  }
  const first = given - from;
  if (first >= steps) throw beyondEnd(given, steps, from);
  return Array.from({ length: steps }, (_, i) =>
    first < 0 || i < first ? true : i === first ? false : undefined,
  );
}

function beyondEnd(label: number, steps: number, from: number): InputError {
  const mayBeFromOne = from === 0 && label === steps;
  const hint = mayBeFromOne
    ? say(
        ' If they count from 1, map the field to label1.',
        '如果从 1 数起，请把该字段映射为 label1。',
      )
    : say('', '');
  return new InputError(
    say(
      `label: there is no step ${label}. The steps are ${from} to ${steps - 1 + from}.${hint.en}`,
      `label：没有第 ${label} 步。步骤的序号是 ${from} 到 ${steps - 1 + from}。${hint.zh}`,
    ),
  );
}

/** `zeroIsNeutral`: among ratings of -1, 0 and 1, a 0 is no error. Fewer labels label the first steps. */
export function labelsEach(
  cell: unknown,
  steps: number,
  zeroIsNeutral: boolean,
): StepLabels | undefined {
  if (isBlank(cell)) return undefined;
  const marks = marksIn(cell);
  const labels = marks.map((mark) => {
    if (mark === 'neutral' || (zeroIsNeutral && (mark === 0 || mark === '0'))) return true;
    const verdict = verdictOf(mark);
    if (verdict === undefined)
      throw notA('labels', mark, say('good, bad or null', 'good、bad 或 null'));
    return verdict ?? undefined;
  });
  // Labelling often stops at the first wrong step. Any other difference may be a shift.
  if (labels.length === steps || (labels.length < steps && labels.at(-1) === false)) return labels;
  if (labels.length === 0) return undefined;
  throw new InputError(
    say(
      `labels: there are ${labels.length} for ${steps} steps. Write null for a step that has none.`,
      `labels：共 ${steps} 步，却有 ${labels.length} 个标注。没有标注的步骤请写 null。`,
    ),
  );
}

export function marksIn(cell: unknown): unknown[] {
  if (typeof cell === 'string' && /^[+-]+$/.test(cell.trim())) return [...cell.trim()];
  return [unpackedList(cell)].flat();
}

/** What a file's labels show of where they count from. Each comes with its number of steps. */
export function countsFrom(labels: [label: unknown, steps: number][]): 0 | 1 | undefined {
  const numbers = labels.map(([label, steps]) => ({ at: parseNumber(label), steps }));
  const hasZero = numbers.some(({ at }) => at === 0);
  const hasNone = numbers.some(({ at }) => at === undefined || at === -1);
  const reachesEnd = numbers.some(({ at, steps }) => at === steps);
  // Those who count from 1 write 0 only for "none".
  if (reachesEnd && !(hasZero && hasNone)) return 1;
  return hasZero || !numbers.some(({ at = -1 }) => at > 0) ? 0 : undefined;
}

export function countingNote(path: string, from: 0 | 1 | undefined): Phrase {
  return from === 1
    ? say(
        `"${path}" was counted from 1, since from 0 it would point past a last step.`,
        `“${path}”按从 1 数起读取，因为从 0 数起会超出最后一步。`,
      )
    : say(
        `"${path}" was counted from 0, though no label is 0. If it counts from 1, map it to label1.`,
        `“${path}”按从 0 数起读取，但没有任何标注是 0。如果它从 1 数起，请把它映射为 label1。`,
      );
}
