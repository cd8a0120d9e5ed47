// node bench/endless-search.js STRATEGY THOUGHTS [PACKAGE]: grows a tree with no goal, through a
// built library, the real prompts and parsers, and SQLite. Prints what it took and what it grew.
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [strategy, thoughts, root = '.'] = process.argv.slice(2);
const { defineTask, openWorkspace, viewOf } = await import(
  pathToFileURL(join(root, 'dist/cli/library.js')).href
);
const BRANCHING = 10;
const ROOM = /room (\w+)/;

/** A state is a hash of its path, so no two are equal and every thought costs a call. */
function hash(text) {
  const lanes = [0x811c9dc5, 0x9e3779b9].map((seed) =>
    [...text].reduce(
      (sum, it) => Math.imul(sum ^ it.charCodeAt(0) ^ (sum >>> 15), 0x01000193),
      seed,
    ),
  );
  return lanes.map((lane) => (lane >>> 0).toString(36)).join('');
}

const endless = defineTask({
  id: 'endless',
  strategies: ['beam'],
  proposer: 'propose',
  evaluator: 'score',
  open: () => ({
    problem: {
      title: 'Rooms without end',
      statement: 'Find the way out.',
      stepFormat: 'door N',
      answerFormat: 'A room.',
      start: 'start',
      // Shallow enough that a depth-first search backtracks all the time.
      maxDepth: strategy === 'dfs' ? 7 : 1000,
      show: (room) => `room ${room}`,
      key: (room) => room,
      isStep: (line) => line.startsWith('door'),
      advance: (room, text) => ({ legal: true, state: hash(room + text), text }),
      standing: () => ({ is: 'open' }),
      check: (answer) => ({ answer, right: false, meaning: answer }),
    },
  }),
});

const DOORS = Array.from({ length: BRANCHING }, (_, door) => `door ${door}`).join('\n');
const instant = {
  async complete({ role, messages }) {
    const [, room] = ROOM.exec(messages.at(-1).content);
    const text = role === 'proposer' ? DOORS : `Score: ${1 + (parseInt(room.slice(-4), 36) % 99)}`;
    return { samples: [{ text }], inputTokens: 20, outputTokens: 20 };
  },
};

const data = mkdtempSync(join(tmpdir(), 'thoughtscope-bench-'));
const workspace = openWorkspace({ data, tasks: [endless], models: { instant } });
const grow = (size) =>
  workspace.run({
    task: 'endless',
    input: '',
    strategy,
    model: 'instant',
    options: strategy === 'beam' ? { width: 100 } : {},
    proposer: { prompt: 'List the doors of {{state}}.' },
    evaluator: { prompt: 'Score {{state}}.', samples: 1 },
    budget: { thoughts: size, calls: 1e7, iterations: 1e6 },
  });

// Warming up first keeps the compiler's work from flattering the ratio.
await grow(3000);
const started = performance.now();
const run = await grow(Number(thoughts));
const ms = performance.now() - started;
const mb = process.resourceUsage().maxRSS / 1024;
const tree = createHash('sha256')
  .update(JSON.stringify(viewOf(workspace.tree(run.id))))
  .digest('hex');
await workspace.close();
rmSync(data, { recursive: true });
if (run.thoughts < Number(thoughts)) throw new Error(`It stopped early: ${run.notice}`);
console.log(JSON.stringify({ ms, mb, events: run.seq, tree }));
