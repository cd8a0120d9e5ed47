import { onTestFinished } from 'vitest';
import { annotationsOf, type Model } from '@/lib/core';
import { setLabel } from '@/lib/diagnosis';
import { batchNotesOf, setBatchNote, setRunNote } from '@/lib/diagnosis/notes';
import { TRIALS } from '@/lib/diagnosis/testing/trials';
import {
  MENDED_PROMPT,
  wordProblemModel,
  wordProblems,
} from '@/lib/diagnosis/testing/word-problems';
import { openHost, type Host } from '@/lib/server/host';
import { importFile } from '@/lib/server/import-handlers';
import { MemoryStore } from '@/lib/store/memory-store';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { correct } from '@/lib/thinking';
import { exportBatch } from '../export-batch';

/** Every prompt, raw reply and foreign field below holds a word that starts with this. */
export const SECRET = /SECRET_\w+/g;
export const MODEL = 'test/scripted';

export function openEmpty(models: Record<string, Model> = {}) {
  const host = openHost({
    data: '.',
    cwd: temporaryFolder(),
    env: {},
    store: new MemoryStore(),
    models,
  });
  onTestFinished(() => host.close());
  return host;
}

/** Its model works word problems, and wraps each reply in words that become no thought. */
export function openSender(
  reply = wordProblemModel(),
  preamble = 'Reason: SECRET_reply follows:\n',
) {
  const complete: Model['complete'] = async ({ messages, samples }) => ({
    samples: Array.from({ length: samples }, () => ({
      text: preamble + reply(messages.at(-1)!.content),
      reasoning: 'SECRET_reasoning',
    })),
    inputTokens: 1,
    outputTokens: 1,
  });
  return openEmpty({ [MODEL]: { complete, price: { input: 1, output: 1 } } });
}

export async function imported(host: Host, content: unknown, name = 'file.json') {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  return importFile(host, { content: new TextEncoder().encode(text), name });
}

export async function exported(host: Host, batch: string, withoutPrompts = false) {
  let text = '';
  for await (const piece of exportBatch(host.workspace, batch, 'json', { withoutPrompts }).pieces) {
    text += piece;
  }
  return text;
}

/** A search that lost to its judge, with all that a person does to find that out. */
export async function judgedSearch(host: Host) {
  const { batches, workspace, analysis } = host;
  const { id } = batches.create({
    name: 'boxes',
    spec: { task: 'question', strategy: 'greedy', model: MODEL, evaluator: { samples: 1 } },
    rows: [
      ...wordProblems(2).map(({ input }, at) => ({
        input,
        label: `p${at}`,
        cells: ['SECRET_cell'],
      })),
      { input: '', line: 3, cells: [''] },
    ],
    columns: ['system'],
  });
  await batches.settled(id);
  const [first] = workspace.list(id);
  setLabel(workspace, first.id, { node: 1, label: 'bad', about: 'correct' });
  setRunNote(workspace.store, first, { node: 1, text: 'The boast <b>won</b>.' });
  setRunNote(workspace.store, first, { report: 'diagnosis', text: 'Lost to tone.' });
  setBatchNote(workspace.store, id, { report: 'fix', text: 'One sentence mends it.' });
  await analysis.rollouts.settled((await analysis.rollouts.create({ batch: id, samples: 4 })).id);
  const judge = (word: string) => ({
    batch: id,
    evaluator: { kind: 'score', samples: 1, prompt: `${word} ${MENDED_PROMPT}` },
  });
  const { experiments, gradings } = analysis;
  await experiments.settled(
    (await experiments.create({ ...judge('SECRET_experiment'), scope: 'batch' }, MODEL)).id,
  );
  await gradings.settled((await gradings.create(judge('SECRET_grading'), MODEL)).id);
  return id;
}

/** The practice model's search, with a sweep, a run that has not begun and a paused experiment. */
export async function unfinishedWork({ batches, workspace, analysis }: Host) {
  const rows = ['4 6', '2 9', '3 8'].map((input) => ({ input }));
  const { id } = batches.create({ name: 'hands', spec: { task: 'game24', paused: true }, rows });
  for (const run of workspace.list(id).slice(0, 2)) {
    await workspace.settled(workspace.command(run.id, { type: 'resume' }).id);
  }
  await analysis.sweeps.start(id, 'model');
  await analysis.sweeps.settled(id, 'model');
  const request = { batch: id, scope: 'batch', evaluator: { kind: 'score' } };
  const experiment = await analysis.experiments.create(request, 'practice');
  analysis.experiments.command(experiment.id, { type: 'stop' });
  await analysis.experiments.settled(experiment.id);
  return id;
}

export async function correctedTrace(host: Host) {
  const thinking = 'We need x. Try 3. That fails. Alternatively, take 4. So the answer is 4.';
  const row = {
    problem: 'x + 1 = 5',
    expected: '4',
    thinking,
    response: '4',
    template: 'SECRET_row',
  };
  const { batch, runs } = await imported(host, [row]);
  const { workspace, analysis } = host;
  correct(workspace.store, runs[0], workspace.tree(runs[0]), { node: 2, move: 'check' });
  await analysis.readings.settled(analysis.readings.create(runs[0], { model: MODEL }).id);
  return batch;
}

export async function agentTrials(host: Host) {
  const rows = TRIALS.map(({ messages, ...row }) => ({
    ...row,
    policy: 'SECRET_metadata',
    messages: [{ role: 'system', content: 'SECRET_system' }, ...messages],
  }));
  return (await imported(host, rows)).batch;
}

/** Every report on a batch, with each id replaced by the order in which it first appears. */
export async function reportsOn({ batches, workspace, analysis }: Host, batch: string) {
  const { name, kind, status, solved, simulated, usage, cost } = batches.get(batch);
  const runs = workspace.list(batch).map(({ id }) => id);
  const gradings = analysis.gradings.list({ batch });
  const experiments = analysis.experiments.list({ batch });
  const reports = {
    ...{ batch, runs, head: { name, kind, status, solved, simulated, usage, cost } },
    diagnosis: await analysis.diagnose(batch),
    results: batches.results(batch),
    notes: batchNotesOf(workspace.store, batch),
    eachRun: runs.map((run) => ({
      diagnosis: analysis.diagnoseRun(run),
      annotations: annotationsOf(workspace.store, run),
      rollouts: analysis.rollouts.of(run),
      readings: analysis.readings.list({ run }),
    })),
    ...{ gradings, experiments, rollouts: analysis.rollouts.list({ batch }) },
    rescored: experiments.map(({ id }) => analysis.experiments.thoughts(id, 'all')),
    grades: await Promise.all(
      gradings.map(({ id }) => analysis.grade(batch, { judge: id, part: 'all' })),
    ),
    sweep: analysis.sweeps.get(batch, 'model'),
  };
  const ids = new Map<string, string>();
  const renamed = (id: string) => ids.get(id) ?? ids.set(id, `"#${ids.size}"`).get(id)!;
  const inOrder = (_: string, value: unknown) =>
    value instanceof Object && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.parse(JSON.stringify(reports, inOrder).replace(/"[\da-f]{12}"/g, renamed));
}
