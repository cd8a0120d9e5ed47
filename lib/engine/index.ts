export { Batches, batchLimitsSchema } from './batches';
export { CATALOGUE } from './catalogue';
export { keyReused, once } from './once';
export {
  defaultEvaluator,
  defaultOptions,
  planEvaluator,
  planFor,
  resolveSpec,
  strategiesFor,
  type Environment,
} from './resolve-spec';
export { newId, Workspace, type WorkspaceOptions } from './workspace';
