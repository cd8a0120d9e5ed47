export { httpEvaluatorSchema, httpEvaluatorServices } from './http-evaluator';
export { providerConfigSchema, type Env } from './provider';
export { Providers } from './providers';
export { proxiedFetch } from './proxy';
