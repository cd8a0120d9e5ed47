export {
  ROLLOUTS_EACH,
  type RolloutEstimate,
  type RolloutJob,
  type RolloutRequest,
  type RolloutResult,
} from './job';
export { isCounted, tallyOf, type Rollout, type RolloutSet, type RunRollouts } from './replies';
export { describeEstimate, describeTally } from './sentences';
