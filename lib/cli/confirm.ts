import { createInterface } from 'node:readline/promises';
import { InputError } from '@/lib/core';

/** Asks at a terminal, and otherwise throws. `undone` says what then has not happened. */
export async function confirm(undone: string): Promise<void> {
  if (!process.stdin.isTTY) throw new InputError({ en: `${undone} Add --yes to go ahead.` });
  const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const answer = await lines.question('Go ahead? [y/N] ').finally(() => lines.close());
  if (!/^y(es)?$/i.test(answer.trim())) throw new InputError({ en: undone });
}
