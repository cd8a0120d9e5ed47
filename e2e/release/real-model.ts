import { join } from 'node:path';
import { BIN } from '../support/server';
import { CACHE, fetching } from './supplies';

/** A data folder that keeps the model from one run of the tests to the next. */
export const MODEL_DATA = process.env.THOUGHTSCOPE_TEST_MODELS || join(CACHE, 'data');

let getting;

/** `{model, file}` of SmolLM2-360M-Instruct, fetched as a user would. It may throw `Unavailable`. */
export function realModel() {
  const get = ['models', 'get', 'smollm2-360m', '--yes', '--json', '--data', MODEL_DATA];
  return (getting ??= fetching('The model', process.execPath, BIN, ...get).then(JSON.parse));
}
