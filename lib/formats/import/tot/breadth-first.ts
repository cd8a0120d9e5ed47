import { isInputError, say, type RunLog } from '@/lib/core';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { eachRun } from '../each-run';
import type { Importer } from '../importer';
import { warnOfDisputes } from './disputes';
import { addFigures, evaluationOf, noFigures } from './evaluation';
import { readLevels, type LoggedCandidate } from './levels';
import { puzzleOpener } from './puzzles';
import { recordSearch, type Search } from './record-search';
import { findingRuns, settingsIn, surveyedRuns, type LoggedRun } from './runs';

function isSearch({ steps }: Record<string, unknown>): boolean {
  return Array.isArray(steps) && steps.some((step) => isRecord(step) && 'new_ys' in step);
}

/** Logs of `solve` in the reference code of Tree of Thoughts (Yao et al., 2023), and its forks. */
export const breadthFirst: Importer = {
  id: 'tot-bfs',
  expects: say(
    'a Tree of Thoughts log, with steps of {x, ys, new_ys, values, select_new_ys}',
    '思维树（Tree of Thoughts）日志，每步含 {x, ys, new_ys, values, select_new_ys}',
  ),
  listsRuns: true,
  ...findingRuns(isSearch),

  read(file) {
    const { model, samples } = settingsIn(file.name);
    // The settings are the file's, so that equal figures stay equal from one run to the next.
    const openPuzzle = puzzleOpener();
    const figures = noFigures();
    let [isPuzzle, width] = [false, 1];
    const runs = surveyedRuns(file, isSearch, (run) => {
      try {
        const search = readSearch(run);
        addFigures(figures, search.levels);
        isPuzzle ||= openPuzzle(search.input) !== undefined;
        width = Math.max(width, search.width);
      } catch (error) {
        // A damaged run is reported when it is read again.
        if (!isInputError(error)) throw error;
      }
    });
    const evaluation = evaluationOf(figures, isPuzzle, samples);
    const settings = { format: breadthFirst.id, model, width, evaluation };
    const record = (run: LoggedRun): RunLog => {
      const search = readSearch(run);
      return recordSearch({ ...search, puzzle: openPuzzle(search.input) }, settings);
    };
    return warnOfDisputes(file, eachRun(file, runs, record));
  },
};

function readSearch(run: LoggedRun): Search {
  const root: LoggedCandidate = { path: '', text: '', kept: true };
  const levels = readLevels(run.fields.steps, root);
  const steps = run.fields.steps as { x?: unknown; select_new_ys: string[] }[];
  const input = asText(steps[0]?.x ?? run.fields.x ?? run.fields.input).trim();
  const width = steps.reduce((most, step) => Math.max(most, step.select_new_ys.length), 1);
  return { run, input, root, levels, width };
}
