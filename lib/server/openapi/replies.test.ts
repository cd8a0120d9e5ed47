import { Ajv2020 } from 'ajv/dist/2020';
import { createParser } from 'eventsource-parser';
import { expect, onTestFinished, test, vi } from 'vitest';
import { TRIALS } from '@/lib/diagnosis/testing/trials';
import { chains as labelledChains } from '@/lib/diagnosis/improve/testing/chains';
import { EXPORTERS } from '@/lib/formats';
import { LABELLED, SOLVED_SEARCH } from '@/lib/formats/testing/samples';
import { ggufFile, openLocal } from '@/lib/local/testing/set-up';
import { WEATHER } from '@/lib/otel/testing/agent-trace';
import { requestOf, traceId } from '@/lib/otel/testing/spans';
import { startModelServer } from '@/lib/providers/testing/model-server';
import { traceLog } from '@/lib/thinking/testing/trace-log';
import { shareHost } from '../host';
import { openTestHost } from '../testing/open-test-host';
import { describeApi } from './index';
import { OPERATIONS } from './operations';

const ROUTES = import.meta.glob('/app/**/route.ts');
const SPEC = { task: 'game24', input: '4 6 1' };

/** Calls the app's own routes, and checks each reply against the description, as a client would. */
function client() {
  const description = JSON.parse(JSON.stringify(describeApi()));
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(description, 'api');
  const called = new Set();

  async function send(operation, { query = '', body, ...params } = {}) {
    const [method, path] = operation.split(' ');
    const route = await ROUTES[`/app${path.replace(/\{(\w+)\}/g, '[$1]')}/route.ts`]();
    const headers = { host: 'localhost', 'content-type': 'application/json' };
    const init = { method, headers, body: body && JSON.stringify(body) };
    const request = new Request(`http://localhost${path}?${query}`, init);
    const response = await route[method](request, { params: Promise.resolve(params) });
    const { responses } = description.paths[path][method.toLowerCase()];
    const [type] = response.headers.get('content-type').split(';');
    const declared = (response.ok ? responses[response.status] : responses.default)?.content[type];
    expect(declared?.schema, `${operation} gave ${response.status} as ${type}`).toBeDefined();
    if (response.ok) called.add(operation);
    const check = (value) => {
      const validate = ajv.getSchema(`api${declared.schema.$ref}`);
      expect(validate(value) || validate.errors, operation).toBe(true);
      return value;
    };
    return { response, type, check };
  }
  async function call(operation, given) {
    const { response, type, check } = await send(operation, given);
    return type === 'application/json' ? check(await response.json()) : response.arrayBuffer();
  }
  return { send, call, called };
}

test('the real reply of every operation fits its description', { timeout: 120_000 }, async () => {
  const server = await startModelServer({ models: ['m'] });
  onTestFinished(server.close);
  const host = openTestHost({ env: { OPENAI_API_KEY: 'key', OPENAI_BASE_URL: server.url } });
  shareHost(host);
  const { send, call, called } = client();
  const get = async (paths, given) => {
    for (const path of paths) await call(`GET ${path}`, given);
  };

  await get(['/health', '/api/openapi.json', '/api/lessons', '/api/models', '/api/pins']);
  await call('GET /api/work/{id}', { id: 'mine' });
  await call('GET /api/providers/{id}/models', { id: 'openai' });
  await call('POST /api/providers/{id}/test', { id: 'openai', body: { model: 'm' } });
  await call('POST /solve/24point', { body: { numbers: [4, 6] } });
  expect(await call('POST /api/runs', { body: { task: 'chess' } })).toHaveProperty('error');

  // The real runtime would be installed from the network.
  host.local = openLocal().local;
  const file = { body: { name: ggufFile('hello') } };
  await call('POST /api/local-models/plan', file);
  await call('POST /api/local-models/setup', file);
  await vi.waitUntil(async () => (await call('GET /api/local-models')).setup.model, 60_000);
  await call('DELETE /api/local-models/setup');
  await call('DELETE /api/local-models/{id}', { id: 'mine-135m' });

  const { id } = await call('POST /api/runs', {
    body: { ...SPEC, model: 'openai/m', paused: true },
  });
  const stream = await send('GET /api/runs/{id}/events', { id });
  const kinds = new Set();
  const parser = createParser({
    onEvent: ({ data }) => kinds.add(stream.check(JSON.parse(data)).live),
  });
  const heard = (async () => {
    for await (const chunk of stream.response.body.pipeThrough(new TextDecoderStream()))
      parser.feed(chunk);
  })();
  await call('POST /api/runs/{id}/commands', { id, body: { type: 'resume' } });
  await host.workspace.settled(id);
  await call('POST /api/runs/{id}/labels', { id, body: { node: 1, label: 'good' } });
  await call('PATCH /api/runs/{id}', { id, body: { name: 'Mine' } });
  await call('POST /api/runs/{id}/fork', { id, body: { at: 3 } });
  await get(['/api/runs', '/api/runs/{id}', '/api/runs/{id}/tree', '/api/runs/{id}/diagnosis'], {
    id,
  });
  await call('GET /api/runs/{id}/calls/{key}', { id, key: host.workspace.log(id).calls[0].key });
  // The other two need a build, and take their types from the same table.
  for (const format of EXPORTERS.filter((it) => !['png', 'html'].includes(it.id))) {
    await call('GET /api/runs/{id}/export', { id, query: `format=${format.id}` });
  }
  const pin = await call('POST /api/pins', { body: { run: id, node: 1 } });
  await call('POST /api/pins/import', { body: await call('GET /api/pins') });
  await call('POST /api/recognise', { body: SPEC });
  await call('GET /api/examples/{name}', { name: 'problems.csv' });
  await call('DELETE /api/pins/{id}', { id: pin.id });
  await call('DELETE /api/runs/{id}', { id });
  await heard;
  expect([...kinds].sort()).toEqual(['call', 'deleted', 'status', undefined]);

  const outside = { id: (await call('POST /api/external', { body: { input: 'Plan' } })).id };
  const body = { type: 'expand', node: 0, thoughts: [{ text: 'First' }] };
  await call('POST /api/external/{id}/events', { ...outside, body });
  await call('GET /api/external/{id}', outside);

  await call('POST /v1/traces', { body: requestOf(WEATHER) });
  await call('GET /api/runs/{id}/spans', { id: traceId() });

  const spec = { task: 'game24' };
  const batch = {
    id: (await call('POST /api/batches', { body: { spec, inputs: ['4 6 1', '1 1 1', 'x'] } })).id,
  };
  await call('POST /api/batches/preview', { body: { spec, text: '4 6 1,36\nx,12\n1 2 3,6' } });
  await call('POST /api/batches/{id}/commands', { ...batch, body: { type: 'resume' } });
  await host.batches.settled(batch.id);
  await call('POST /api/batches/{id}/replays', { ...batch, body: {} });
  await get(['/api/batches', '/api/batches/{id}', '/api/batches/{id}/sweep'], batch);
  await get(
    ['results', 'diagnosis', 'outcomes', 'thoughts'].map((it) => `/api/batches/{id}/${it}`),
    batch,
  );
  await call('GET /api/batches/{id}/results', { ...batch, query: 'format=csv' });
  await call('POST /api/batches/{id}/notes', { ...batch, body: { report: 'grade', text: 'Odd.' } });
  await get(['/api/batches/{id}/notes'], batch);
  await get(['/api/batches/{id}/export'], { ...batch, query: 'format=json' });
  await call('POST /api/batches/{id}/sweep', batch);
  const ended = (operation, given) =>
    vi.waitUntil(async () => (await call(operation, given)).status === 'ended', 60_000);
  await ended('GET /api/batches/{id}/sweep', batch);
  await call('DELETE /api/batches/{id}/sweep', batch);

  const trial = { body: { batch: batch.id, scope: 'batch', evaluator: { kind: 'score' } } };
  await call('POST /api/experiments/estimate', trial);
  const experiment = { id: (await call('POST /api/experiments', trial)).id };
  await call('POST /api/experiments/{id}/commands', { ...experiment, body: { type: 'resume' } });
  await ended('GET /api/experiments/{id}', experiment);
  await get(['/api/experiments', '/api/experiments/{id}/thoughts'], experiment);
  await call('DELETE /api/experiments/{id}', experiment);

  const judge = { body: { batch: batch.id, evaluator: { kind: 'score' }, probe: true } };
  await call('POST /api/gradings/estimate', judge);
  const grading = { id: (await call('POST /api/gradings', judge)).id };
  await call('POST /api/gradings/{id}/commands', { ...grading, body: { type: 'resume' } });
  await ended('GET /api/gradings/{id}', grading);
  await call('GET /api/gradings');
  await call('GET /api/batches/{id}/grade', {
    ...batch,
    query: `judge=${grading.id}&against=recorded`,
  });
  await call('DELETE /api/gradings/{id}', grading);
  const chains = await call('POST /api/imports', {
    body: [{ problem: 'What is 2 + 2?', steps: ['It is 5.'], label: 0 }],
  });
  await call('POST /api/batches/{id}/scores', { id: chains.batch, body: [{ scores: [0.2] }] });
  const lenient = await call('POST /api/imports', {
    body: labelledChains(40, (good) => (good ? 0.9 : 0.7)),
  });
  const tuning = { body: { batch: lenient.batch } };
  await call('POST /api/improvements/estimate', tuning);
  await ended('GET /api/improvements/{id}', {
    id: (await call('POST /api/improvements', tuning)).run,
  });
  await call('GET /api/improvements');
  await call('DELETE /api/batches/{id}', batch);

  const sampling = { spec: { ...spec, strategy: 'best-of-n' }, inputs: ['4 6 1', '1 1 1'] };
  const sampled = { id: (await call('POST /api/batches', { body: sampling })).id };
  await host.batches.settled(sampled.id);
  await get(['/api/batches/{id}/diagnosis', '/api/batches/{id}/picks'], sampled);
  const sum = { task: 'question', input: 'What is 6 times 7?\nAnswer: 42' };
  const chain = { id: (await host.workspace.run(sum)).id };
  const thought = { body: { run: chain.id, node: 1 } };
  await call('POST /api/rollouts/estimate', thought);
  const rollouts = { id: (await call('POST /api/rollouts', thought)).id };
  await call('POST /api/rollouts/{id}/commands', { ...rollouts, body: { type: 'resume' } });
  await ended('GET /api/rollouts/{id}', rollouts);
  await get(['/api/rollouts', '/api/runs/{id}/rollouts'], chain);
  await call('DELETE /api/rollouts/{id}', rollouts);

  const trace = {
    id: host.workspace.add(traceLog('First, add. It is 2.'), { mode: 'imported' }).id,
  };
  await call('POST /api/runs/{id}/corrections', { ...trace, body: { node: 2, move: 'check' } });
  await call('POST /api/runs/{id}/notes', { ...trace, body: { node: 2, text: 'It doubts.' } });
  await get(['/api/runs/{id}/notes'], trace);
  const reading = { ...trace, body: { model: 'openai/m' } };
  await call('POST /api/runs/{id}/readings/estimate', reading);
  const { id: job } = await call('POST /api/runs/{id}/readings', reading);
  await call('POST /api/readings/{id}/commands', { id: job, body: { type: 'resume' } });
  await host.analysis.readings.settled(job);
  await get(
    ['/api/runs/{id}/readings', '/api/runs/{id}/corrections', '/api/runs/{id}/thinking'],
    trace,
  );
  await call('DELETE /api/runs/{id}/readings', trace);

  const trials = { id: (await call('POST /api/imports', { body: TRIALS })).batch };
  await get(['/api/batches/{id}/diagnosis'], trials);
  await get(['/api/batches/{id}/trials'], { ...trials, query: 'task=refund' });
  await get(['/api/batches/{id}/trials/export'], { ...trials, query: 'task=refund&format=json' });

  await call('POST /api/imports/preview', { body: LABELLED, query: 'map=scores=scores' });
  const imported = await call('POST /api/imports', { body: [SOLVED_SEARCH] });
  await get(['/api/runs/{id}', '/api/runs/{id}/export'], {
    id: imported.runs[0],
    query: 'format=json',
  });

  expect(Object.keys(OPERATIONS).filter((it) => !called.has(it))).toEqual([]);
});
