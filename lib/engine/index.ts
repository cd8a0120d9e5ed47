export { Batches, batchLimitsSchema } from './batches';
export { CATALOGUE } from './catalogue';
export { newId } from './new-run';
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
export { Workspace, type WorkspaceOptions } from './workspace';
