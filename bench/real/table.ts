import pLimit from 'p-limit';
import { rate } from '@/lib/diagnosis';

export type Table = { heading: string[]; rows: AsyncIterable<string[]> };

/** Prints each row as soon as it is known. */
export async function printTable({ heading, rows }: Table): Promise<void> {
  console.log(`| ${heading.join(' | ')} |\n${'|---'.repeat(heading.length)}|`);
  for await (const cells of rows) console.log(`| ${cells.join(' | ')} |`);
  console.log();
}

/** How many hold, with Wilson's 95% interval. */
export function share(outcomes: boolean[]): string {
  const { count, total, value, low, high } = rate(outcomes.filter(Boolean).length, outcomes.length);
  const [at, from, to] = [value ?? 0, low, high].map((it) => Math.round(it * 100));
  return total === 0 ? 'none' : `${count} of ${total}, ${at}% (${from} to ${to})`;
}

/** A few at a time, so that a model that batches is kept busy. */
export function inTurns<T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const limit = pLimit(4);
  return Promise.all(items.map((item) => limit(() => work(item))));
}
