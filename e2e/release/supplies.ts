import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { inModules } from '@/scripts/steps/run.js';

export const CACHE = process.env.THOUGHTSCOPE_TEST_CACHE || inModules('.cache/release');

/** Something that could not be installed or downloaded. The tests that need it are skipped. */
export class Unavailable extends Error {}

/** Runs a program that downloads `what`, and gives its output. */
export async function fetching(what, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    const lastLine = (error.stderr || error.message).trim().split('\n').at(-1);
    throw new Unavailable(`${what} is not to be had: ${lastLine}`);
  }
}
