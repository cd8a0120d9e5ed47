export { callsByEvent, momentAt, reachOf, type ClockPosition } from './call-clock';
export { FEWEST_SIDES, FIRST_COMPARISON, SIDE_LETTERS, USUAL, type Comparison } from './comparison';
export { comparisonInLink, nextSide, queryOf, questionOf, sidesFor } from './link';
export { sideNames } from './names';
export { comparisonPlan, runsPerSide, type Entrant, type ComparisonPlan } from './plan';
export { builtInProblems, readProblems, writeProblems } from './problems';
export {
  budgetsFor,
  isFinished,
  comparisonCsv,
  sideResults,
  solvedWithin,
  type CostMeasure,
} from './results';
