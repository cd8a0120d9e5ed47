import { clip, counted, InputError, say, type Phrase } from '@/lib/core';
import type { Scores } from './graded-run';
import type { LabelledRun, LabelledSolution } from './labelled-run';

export interface ScoresRow {
  id?: string;
  scores: (number | null)[];
}

interface Place {
  run: LabelledRun;
  /** One solution, or all those of a problem when a row has a number for each. */
  solutions: LabelledSolution[];
  id?: string;
}

/** Sets a file's scores beside the solutions: by id where both have one, and else by order. */
export function joinScores(
  runs: readonly LabelledRun[],
  rows: readonly ScoresRow[],
): { scores: Map<string, Scores>; notes: Phrase[] } {
  const places = placesFor(runs, rows);
  const byId = [...rows, ...places].every(({ id }) => id !== undefined);
  const pairs = byId ? pairById(places, rows) : pairByOrder(places, rows);
  const scores = new Map<string, Scores>();
  let uneven = 0;
  for (const [{ run, solutions }, row] of pairs) {
    const own = scores.get(run.run) ?? { steps: {}, solutions: {} };
    scores.set(run.run, own);
    solutions.forEach(({ path }, index) => {
      const given = solutions.length > 1 ? [row.scores[index] ?? null] : row.scores;
      (own.solutions ??= {})[path[path.length - 1]] = given;
      if (given.length !== path.length) uneven += Number(given.length > 1);
      else path.forEach((node, at) => (own.steps[node] ??= { score: given[at] }));
    });
  }
  const [missing, spare] = [places.length - pairs.length, rows.length - pairs.length];
  const notes = [
    missing > 0 && say(`${missing} of ${places.length} have no row.`, `有 ${missing} 项没有分数。`),
    spare > 0 && say(`${counted(spare, 'row')} matched nothing.`, `有 ${spare} 行没有对应项。`),
    uneven > 0 &&
      say(
        `For ${counted(uneven, 'solution')} there is not one score to a step, so only the whole is graded.`,
        `有 ${uneven} 个解答的分数个数与步骤数不同，所以只评测整体。`,
      ),
  ].filter((note) => note !== false);
  return { scores, notes };
}

function placesFor(runs: readonly LabelledRun[], rows: readonly ScoresRow[]): Place[] {
  const solved = runs.filter(({ solutions }) => solutions.length > 0);
  if (solved.length === 0) {
    throw new InputError(
      say(
        'scores: a file of scores goes with samples or labelled chains, and there are none here.',
        'scores：分数文件要与样本或带标注的推理链对应，而这里没有。',
      ),
    );
  }
  const each = solved
    .flatMap((run) => run.solutions.map((it): Place => ({ run, solutions: [it], id: it.id })))
    .sort((a, b) => (a.solutions[0].row ?? 0) - (b.solutions[0].row ?? 0));
  const sizes = new Set(solved.map(({ solutions }) => solutions.length));
  const byProblem =
    rows.length === solved.length &&
    rows.length < each.length &&
    rows.every(({ scores }) => sizes.has(scores.length));
  return byProblem
    ? solved.map((run) => ({ run, solutions: run.solutions, id: run.solutions[0].id }))
    : each;
}

function pairById(places: Place[], rows: readonly ScoresRow[]): [Place, ScoresRow][] {
  // Rows that share an id go with the solutions that share it, in order.
  const waiting = new Map<string | undefined, ScoresRow[]>();
  for (const row of rows.toReversed()) {
    const same = waiting.get(row.id) ?? [];
    waiting.set(row.id, same);
    same.push(row);
  }
  const pairs = places.flatMap((place): [Place, ScoresRow][] => {
    const row = waiting.get(place.id)?.pop();
    return row ? [[place, row]] : [];
  });
  if (pairs.length > 0) return pairs;
  const [theirs, ours] = [rows[0], places[0]].map(({ id = '' }) => clip(id, 40));
  throw new InputError(
    say(
      `scores: no id matches a solution. The file's first is "${theirs}", and the batch's first is "${ours}".`,
      `scores：没有任何 id 能对应上解答。文件中的第一个是“${theirs}”，批次中的第一个是“${ours}”。`,
    ),
  );
}

function pairByOrder(places: Place[], rows: readonly ScoresRow[]): [Place, ScoresRow][] {
  if (rows.length === places.length) return places.map((place, index) => [place, rows[index]]);
  throw new InputError(
    say(
      `scores: the file has ${counted(rows.length, 'row')} for ${counted(places.length, 'solution')}. Without an "id" on both sides they are joined by order, so the counts must agree.`,
      `scores：文件有 ${rows.length} 行，而解答有 ${places.length} 个。两边没有都带 id 时按顺序对应，所以数量必须一致。`,
    ),
  );
}
