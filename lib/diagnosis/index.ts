export { selectionSchema, type Selection } from './candidates';
export { CAUSES, causeSchema, isAboutScores, type Cause } from './causes';
export { checkPins, type PinCheck } from './check-pins';
export type { Band, DepthReport, Share } from './evaluator-report';
export type { ExperimentResult } from './experiments/comparison';
export { CHANGES, type Change, type Rescored } from './experiments/rescored';
export { describeAuc } from './experiments/sentences';
export type { Experiment, ExperimentRequest, Scope } from './experiments/experiment';
export { formatAuc, formatInterval, formatPercent, formatSigned } from './figures';
export { nothingKnown } from './grading/assignments';
export { practiceCaution, type Estimate } from './grading/estimate';
export {
  gradeQuerySchema,
  RECORDED,
  type GradeQuery,
  type GradeReport,
  type JudgeGrade,
} from './grading/grade-report';
export type { Grade } from './grading/grade';
export type { Grading } from './grading/grading';
export { Analysis } from './analysis';
export { setLabel } from './labels';
export type { Finding } from './finding';
export { SOURCE_NAMES, describeTruths, sourceOf } from './grounds';
export type { OutcomeQuery, Outcomes } from './outcomes';
export { demandOf } from './pin-file';
export { addPin, listPins, pinFile, readPinFile, removePin, storePins, type Pin } from './pins';
export { practiceHands } from './practice-hands';
export { needsRecording } from './replay/playback';
export type { ReplaySettings } from './replay/replay';
export {
  finishSchema,
  type Finish,
  type SweepJudge,
  type Sweep,
  type SweepPoint,
} from './replay/sweep';
export { verdictOn, widthOf } from './replay/verdict';
export type { Diagnosis, FailedRun } from './report';
export { batchRevision } from './run-cache';
export { groupedRate, rate, type Rate } from './statistics';
export type { Label } from '@/lib/core';
export { isProof, taskOf, type Truth, type TruthVerdict, type Viability } from './truth';
export type { ListedCandidate, Listing, ReplayResults, RunDiagnosis } from './views';
