import { expect, test } from 'vitest';
import { writeExport, type SharedRun } from '@/lib/formats';
import { SOLVED_SEARCH } from '@/lib/formats/testing/samples';
import { chat, text } from '@/lib/otel/testing/agent-trace';
import { requestOf } from '@/lib/otel/testing/spans';
import { playGame24 } from '@/lib/providers/testing/play-game24';
import type { Host } from '@/lib/server';
import {
  agentTrials,
  correctedTrace,
  exported,
  imported,
  judgedSearch,
  MODEL,
  openEmpty,
  openSender,
  reportsOn,
  SECRET,
} from './testing/findings';

function secretsIn(file: unknown) {
  return [...new Set(String(file).match(SECRET))].map((it) => it.slice('SECRET_'.length)).sort();
}

async function searched({ batches }: Host, spec: object, input: string) {
  const { id } = batches.create({
    name: 'own',
    spec: { model: MODEL, ...spec },
    rows: [{ input }],
  });
  return (await batches.settled(id)).id;
}

const withOwnPrompts = (host: Host) =>
  searched(
    host,
    {
      task: 'game24',
      strategy: 'backtrack',
      budget: { calls: 14 },
      proposer: { prompt: 'SECRET_proposer Next steps for {{state}}' },
      evaluator: { kind: 'score', samples: 1, prompt: 'SECRET_evaluator Score {{state}}' },
      backtracker: { prompt: 'SECRET_backtracker Go back along {{path}}' },
    },
    '1 1 2',
  );
const handReply = (prompt: string) =>
  /Next steps/.test(prompt) ? playGame24(prompt) : /Go back/.test(prompt) ? 'Step: 0' : 'Score: 1';

function withTaskFile(host: Host) {
  const stages = [{ name: 'Plan', instruction: 'SECRET_stage' }];
  const prompts = { propose: 'SECRET_task {{problem}} {{state}}' };
  const input = JSON.stringify({ problem: 'Plan a walk.', stages, prompts });
  return searched(host, { task: 'custom', strategy: 'greedy', budget: { calls: 3 } }, input);
}

async function fromSpans(host: Host) {
  const asked = [text('system', 'SECRET_instructions'), text('user', 'Rain?')];
  const span = chat({ id: 1, at: [0, 9] }, asked, text('assistant', 'No.'));
  return (await imported(host, requestOf([span], { 'host.name': 'SECRET_host' }))).batch;
}

async function fromSearchLog(host: Host) {
  return (await imported(host, [{ ...SOLVED_SEARCH, prompt: 'SECRET_source' }])).batch;
}

/** The reports without the texts that are meant to go. */
async function figuresOf(host: Host, batch: string) {
  const GONE = ['prompt', 'reply', 'reason', 'cells', 'columns', 'sets', 'spec', 'results'];
  const reports = await reportsOn(host, batch);
  return JSON.parse(JSON.stringify(reports, (name, it) => (GONE.includes(name) ? undefined : it)));
}

test.each([
  { make: judgedSearch, planted: ['cell', 'experiment', 'grading', 'reasoning', 'reply'] },
  {
    ...{ make: withOwnPrompts, reply: handReply },
    planted: ['backtracker', 'evaluator', 'proposer', 'reasoning', 'reply'],
  },
  // A stage's whole reply is its thought.
  { make: withTaskFile, preamble: '', planted: ['reasoning', 'stage', 'task'] },
  { make: correctedTrace, planted: ['reply', 'row'] },
  { make: agentTrials, planted: ['metadata', 'system'] },
  { make: fromSpans, planted: ['instructions'] },
  { make: fromSearchLog, planted: ['source'] },
])('prompts and raw replies are left out, and the reports stay: $make.name', async (it) => {
  const [sender, receiver] = [openSender(it.reply, it.preamble), openEmpty()];
  const sent = await it.make(sender);
  expect(secretsIn(await exported(sender, sent))).toEqual(it.planted);

  const file = await exported(sender, sent, true);
  expect(secretsIn(file)).toEqual([]);
  const { batch, warnings } = await imported(receiver, file);
  expect(warnings.at(-1)?.en).toMatch(/were left out/);
  expect(await figuresOf(receiver, batch)).toEqual(await figuresOf(sender, sent));

  const [{ id }] = sender.workspace.list(sent);
  const inViewer = async (page: SharedRun) => JSON.stringify(page);
  for (const format of ['json', 'html']) {
    const options = { withoutPrompts: true, inViewer };
    const { body } = await writeExport(sender.workspace.log(id), format, options);
    expect(secretsIn(body)).toEqual([]);
  }
});

test('a run’s JSON keeps its labels and notes, with or without its prompts', async () => {
  const [sender, receiver] = [openSender(), openEmpty()];
  const [{ id }] = sender.workspace.list(await judgedSearch(sender));
  const log = sender.workspace.log(id);
  expect(log.annotations).toMatchObject({
    correctness: { 1: 'bad' },
    notes: { 1: 'The boast <b>won</b>.' },
  });
  for (const withoutPrompts of [false, true]) {
    const { body } = await writeExport(log, 'json', { withoutPrompts });
    const { runs, warnings } = await imported(receiver, body);
    expect(receiver.workspace.log(runs[0]).annotations).toEqual(log.annotations);
    expect(warnings).toHaveLength(withoutPrompts ? 1 : 0);
  }
});

test('a fork of a run whose prompts were left out asks with the built-in ones', async () => {
  const [sender, receiver] = [openSender(handReply), openEmpty()];
  const file = await exported(sender, await withOwnPrompts(sender), true);
  const [run] = (await imported(receiver, file)).runs;
  const { workspace } = receiver;
  expect(workspace.tree(run).spec.proposer.prompt).toBe('[left out]');
  const { spec } = workspace.tree(workspace.fork(run, { at: 1 }).id);
  expect([spec.model, JSON.stringify(spec).includes('left out')]).toEqual(['practice', false]);
});
