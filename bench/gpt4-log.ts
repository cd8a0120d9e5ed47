import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { practiceLog } from './practice-log';

const GPT4_LOG =
  'tree-of-thought-llm/game24/gpt-4_0.7_propose1_value3_greedy5_start900_end1000.json';

/** The Tree of Thoughts paper's log, or one like it where the public data is absent. */
export async function gpt4Log(): Promise<{ name: string; runs: object[] }> {
  const folder = process.env.THOUGHTSCOPE_PUBLIC_DATA;
  return folder
    ? { name: 'the GPT-4 log', runs: JSON.parse(readFileSync(join(folder, GPT4_LOG), 'utf8')) }
    : { name: 'a simulated log of 100 searches', runs: await practiceLog(100) };
}

/** Repeats that log, laid out as its authors wrote it, up to a size. Gives words for the file. */
export async function writeRepeatedLog(file: string, bytes: number): Promise<string> {
  const { name, runs } = await gpt4Log();
  const written = (all: object[]): string => JSON.stringify(all, null, 4);
  const copies = Array(Math.ceil(bytes / written(runs).length)).fill(runs);
  const text = written(copies.flat().map((run, idx) => ({ ...run, idx })));
  writeFileSync(file, text);
  return `${Math.round(text.length / 2 ** 20)} MB of ${name}`;
}
