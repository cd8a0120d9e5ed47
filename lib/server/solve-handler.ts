import { z } from 'zod';
import { Fault, isInputError, InputError, say, validate, winningPath } from '@/lib/core';
import { readJsonBody } from './requests';
import type { Call } from './route';

export const solveSchema = z.object({
  numbers: z.array(z.number()),
  target: z.number().default(24),
  max_iterations: z.int().positive().default(50),
  backtrack_threshold: z.number().min(0).max(100).default(40),
});

export interface SolveReply {
  success: boolean;
  solution: string | null;
  steps: string[];
  error_message: string | null;
  /** The stored run, to open on the page. */
  run: string;
  model: string;
  /** The model was the practice model, a simulator. */
  simulated: boolean;
}

const INTERRUPTED = say('The run was paused before it ended.', '运行在结束前被暂停了。');

/** Game of 24 by backtrack prompting, in one request. */
export async function solve24({ host, request }: Call): Promise<SolveReply> {
  const given = validate(solveSchema, await readJsonBody(request));
  const spec = {
    task: 'game24',
    input: `${given.numbers.join(' ')} = ${given.target}`,
    strategy: 'backtrack',
    options: { threshold: given.backtrack_threshold / 100, maxIterations: given.max_iterations },
    model: host.defaultModel,
  };
  const run = await host.workspace.run(spec).catch((error: unknown) => {
    throw isInputError(error) ? inRequestWords(error) : error;
  });
  if (run.status !== 'ended') throw new Fault(run.noticePhrase ?? INTERRUPTED);
  const tree = host.workspace.tree(run.id);
  const [, ...path] = winningPath(tree);
  const success = run.outcome === 'solved';
  return {
    success,
    solution: success ? run.answer : null,
    steps: path.map(({ text }) => text),
    error_message: success ? null : (tree.end?.why.en ?? null),
    run: run.id,
    model: run.model,
    simulated: run.simulated,
  };
}

/** Names this route's fields, and not the run spec's. */
function inRequestWords({ phrase: { en, zh = en }, code }: InputError): InputError {
  const renamed = (text: string): string =>
    text.replace(/^input/, 'numbers').replace(/^options\.maxIterations/, 'max_iterations');
  return new InputError(say(renamed(en), renamed(zh)), code);
}
