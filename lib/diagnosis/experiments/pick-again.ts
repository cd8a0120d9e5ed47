import { counted, joinPhrases, say, type Phrase, type Thought } from '@/lib/core';
import { byProblem, pairedDifference } from '../grading/intervals';
import { choiceIn, eachScore, samplesOf } from '../selection/samples';
import { drawnSamples } from '../solutions';
import { sureness } from '../selection/sentences';
import { chooseSample } from '../selection/ways';
import type { FrozenRun } from './frozen';
import type { Rescored } from './rescored';

/**
 * Samples meet no cut: one is picked by all its steps' scores. So the pick is made again on the new
 * scores, and the last step of the sample that is picked counts as the one that is kept.
 */
export function pickAgain(frozen: FrozenRun, rows: Rescored[]): Rescored[] {
  const { tree, strategy } = frozen;
  const isAsDrawn = tree.end !== null && tree.edits.length === 0;
  const drawn = isAsDrawn ? samplesOf(frozen, strategy?.samples ?? false) : null;
  const old = drawn?.samples ?? [];
  if (!drawn || old.length < 2 || old.every(({ scores }) => scores.last === null)) return rows;

  const fresh = new Map(rows.map(({ node, after }) => [node, after.score]));
  // A step that breaks a rule is not judged again, and keeps its score.
  const scoreNow = ({ id, judgement }: Thought): number | null =>
    (fresh.has(id) ? fresh.get(id) : judgement?.score) ?? null;
  const now = drawnSamples(tree).map(({ steps }, place) => ({
    ...old[place],
    scores: eachScore(steps.map(scoreNow)),
  }));
  const choice = { ...choiceIn(drawn), n: old.length };
  const [was, is] = [old, now].map((samples) => chooseSample(samples, choice));
  const places = new Map(old.map(({ node }, place) => [node, place]));
  return rows.map((row) => {
    const place = places.get(row.node);
    if (place === undefined) return row;
    // The AUC is of steps, so only an answer's row may show the whole sample's score.
    const [before, after] = row.isAnswer
      ? [old, now].map((samples) => samples[place].scores[choice.combine])
      : [row.before.score, row.after.score];
    return {
      ...row,
      endsSample: true,
      unknownFromHere: false,
      before: { score: before, kept: place === was },
      after: { score: after, kept: place === is },
    };
  });
}

/** How many picks end right, old beside new. Undefined unless samples with a key were judged. */
export function describePicks(rows: Rescored[]): Phrase | undefined {
  const ends = rows.filter(({ endsSample }) => endsSample);
  const runs = byProblem(ends.map((row) => ({ ...row, problem: row.run })))
    .filter((samples) => samples.some(({ truth }) => truth !== 'unknown'))
    .map((samples) => {
      const right = samples.filter(({ truth }) => truth === 'viable');
      const [before, after] = [
        right.some((it) => it.before.kept),
        right.some((it) => it.after.kept),
      ];
      return { problem: samples[0].input, before, after };
    });
  if (runs.length === 0) return undefined;
  const right = (some: typeof runs, when: 'before' | 'after'): number =>
    some.filter((run) => run[when]).length;
  const [was, is] = [right(runs, 'before'), right(runs, 'after')];
  const won = runs.filter(({ before, after }) => after && !before).length;
  const lost = won - (is - was);
  const counts = say(
    `Its pick is right in ${is} of ${counted(runs.length, 'run')}, against ${was} before: it rescues ${won} and loses ${lost}.`,
    `${runs.length} 次运行中，它选出的样本答对 ${is} 次，原先是 ${was} 次：救回 ${won} 次，丢掉 ${lost} 次。`,
  );
  if (is === was) return counts;
  if (was === 0) return joinPhrases(counts, ALL_HAD_FAILED);
  const share = (when: 'before' | 'after') => (some: readonly (typeof runs)[]) =>
    right(some.flat(), when) / some.flat().length;
  const { en, zh } = sureness(pairedDifference(byProblem(runs), share('before'), share('after')));
  return joinPhrases(counts, say(`${en[0].toUpperCase()}${en.slice(1)}.`, `${zh}。`));
}

const ALL_HAD_FAILED = say(
  'Every one of these had failed, so any other pick may save some.',
  '这些运行原先都失败了，随便换一种选法都可能救回一些。',
);
