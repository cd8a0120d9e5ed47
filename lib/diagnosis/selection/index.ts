export {
  pickQuerySchema,
  pickResultSchema,
  type PickedProblem,
  type PickQuery,
  type PickResult,
  type Picks,
  type ShownSample,
} from './picks';
export type { BestOfN } from './report';
export { figureFor, WAY_NAMES, waySchema, type Way } from './ways';
