export { callsByEvent, momentAt, reachOf, type Standing } from './call-clock';
export { FEWEST_SIDES, FIRST_COMPARISON, LETTERS, USUAL, type Comparison } from './comparison';
export { comparisonInLink, nextSide, queryOf, questionOf, sidesFor } from './link';
export { namesOf } from './names';
export { planOf, runsPerSide, type Entrant, type Plan } from './plan';
export { builtInProblems, readProblems, writeProblems } from './problems';
export {
  budgetsFor,
  isFinished,
  resultsCsv,
  resultsOf,
  solvedWithin,
  type Measure,
} from './results';
