import { z } from 'zod';
import {
  Fault,
  InputError,
  say,
  validate,
  type ConnectionTest,
  type ModelsView,
  type Phrase,
} from '@/lib/core';
import { readJsonBody } from './requests';
import type { Call } from './route';

type ProviderCall = Call<{ id: string }>;

const TEST_SECONDS = 60;
export const testSchema = z.strictObject({ model: z.string().trim().min(1).max(200) });
export const listingQuery = z.object({
  checkKey: z
    .enum(['true', 'false'])
    .optional()
    .describe('Adds `keyAccepted`: whether the list is refused without the key'),
});

export function describeModels({ host, visitor }: Call): ModelsView {
  const { toolboxes = [], httpEvaluators = [] } = host.workspace.environment.services;
  const viewOnly = visitor === 'viewer';
  const free = host.local.describe().ready.map(({ model }) => [model, { input: 0, output: 0 }]);
  return {
    defaultModel: host.defaultModel,
    providers: viewOnly ? [] : host.providers.describe(),
    prices: { ...Object.fromEntries(free), ...host.config.prices },
    toolboxes,
    httpEvaluators,
    configFile: viewOnly ? null : host.configFile,
    configProblem: viewOnly ? undefined : host.config.problem,
    viewOnly,
  };
}

export async function listModels({
  host,
  params,
  query,
  visitor,
}: ProviderCall): Promise<{ models: string[]; keyAccepted?: boolean }> {
  if (visitor !== 'owner') {
    throw new InputError(
      say('A viewer may not use the keys.', '查看者不能使用密钥。'),
      'forbidden',
    );
  }
  const models = await host.providers.listModels(params.id);
  if (validate(listingQuery, Object.fromEntries(query)).checkKey !== 'true') return { models };
  return { models, keyAccepted: await host.providers.listingNeedsKey(params.id) };
}

/** Sends one short request, by the same road as a run's. */
export async function testModel({ host, params, request }: ProviderCall): Promise<ConnectionTest> {
  const name = validate(testSchema, await readJsonBody(request)).model;
  const model = host.providers.model(`${params.id}/${name}`);
  const signal = AbortSignal.timeout(TEST_SECONDS * 1000);
  const notes: Phrase[] = [];
  const started = performance.now();
  try {
    const { samples, ...tokens } = await model.complete(
      {
        ...{ role: 'proposer', samples: 1, round: 0, offset: 0, maxTokens: 256 },
        messages: [{ role: 'user', content: 'Reply with the one word: ready' }],
      },
      {
        ...{ key: 'test', signal, watched: () => true, onText() {}, onWait() {} },
        onNote: (note) => notes.push(note),
      },
    );
    const [{ text, flag }] = samples;
    const ms = Math.round(performance.now() - started);
    return { text, ms, ...tokens, notes: flag ? [flag, ...notes] : notes };
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new Fault(
      say(`No answer came within ${TEST_SECONDS} s.`, `${TEST_SECONDS} 秒内没有收到回复。`),
    );
  }
}
