export { LocalModels } from './local-models';
