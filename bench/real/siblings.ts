import { monitorEventLoopDelay } from 'node:perf_hooks';
import { LocalModels } from '@/lib/local';
import { open, type WordProblem } from './cases';
import { judged, THIS_CHECKOUT, trialOn, type Case } from './probe';
import type { Table } from './table';

const SIBLINGS = 8;

/** How long a local model takes to score one level, from a cold start, with and without prefix reuse. */
export function siblings(problems: WordProblem[], name: string, dataDir: string): Table {
  const hand = open('game24', '4 5 6 10');
  const moves = hand.knowledge!.moves(hand.problem.start);
  const [{ question, solutions }] = problems;
  const steps = new Set(solutions.flatMap((it) => it.steps.slice(0, -1)));
  const level = (task: string, input: string, texts: string[]): Case => ({
    ...{ task, input },
    lines: texts.slice(0, SIBLINGS).map((text) => [text]),
  });
  const levels: [title: string, kind: string, Case][] = [
    ['Game of 24', 'confidence', level('game24', '4 5 6 10', moves)],
    ['GSM8K', 'confidence', level('question', question, [...steps])],
    ['Game of 24', 'value', level('game24', '4 5 6 10', moves)],
  ];

  async function timed(kind: string, siblings: Case, reusePrefix: boolean) {
    const local = new LocalModels({ dataDir, env: process.env, reusePrefix });
    const trial = trialOn(THIS_CHECKOUT, name, local.model(name, 1));
    const delay = monitorEventLoopDelay();
    try {
      // Loads the model, with a prompt that shares nothing.
      const proposer = { prompt: 'Hello', maxTokens: 1 };
      await trial({ task: 'question', input: 'Hello', strategy: 'direct', proposer });
      const started = performance.now();
      delay.enable();
      await judged(trial, siblings, { kind });
      return { seconds: (performance.now() - started) / 1000, waitMs: delay.max / 1e6 };
    } finally {
      delay.disable();
      await local.close();
    }
  }

  async function* rows(): AsyncIterable<string[]> {
    for (const [title, kind, siblings] of name.startsWith('local/') ? levels : []) {
      const whole = await timed(kind, siblings, false);
      const reused = await timed(kind, siblings, true);
      yield [
        `${siblings.lines.length} of ${title}, \`${kind}\``,
        ...[whole, reused].map(({ seconds }) => `${seconds.toFixed(1)} s`),
        `${(whole.seconds / reused.seconds).toFixed(1)}×`,
        `${Math.round(reused.waitMs)} ms`,
      ];
    }
  }
  const heading = [
    'Siblings scored',
    'Read whole',
    'Prefix reused',
    'Faster',
    'A command waits, at most',
  ];
  return { heading, rows: rows() };
}
