import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { startModelServer } from '@/lib/providers/testing/model-server';
import { BIN, startServer } from '../support/server';
import { commandsIn, firstIds, matchOutput, withIds } from './transcript';

export const GUIDES = [
  'README.zh.md',
  ...readdirSync('docs/guides').map((name) => `docs/guides/${name}`),
];

/** These download or install something, and have release tests of their own. */
const TESTED_ELSEWHERE = /^npm |^npx thoughtscope models get /;
/** A loopback server stands in for it, so the command is run and its output is not compared. */
const REAL_MODEL = /(?<=--model )\w+\/\S+/;
const PROGRESS_BAR = /^.*\[[=-]{24}\].*\n/gm;
const USUAL_ADDRESS = 'http://127.0.0.1:3000';

async function shell(line: string, cwd: string, env: Record<string, string>): Promise<string> {
  const script = `npx() { shift; "$NODE" "$BIN" "$@"; }; set -o pipefail; exec 2>&1; ${line}`;
  const { stdout } = await promisify(execFile)('bash', ['-c', script], {
    cwd,
    env: { ...process.env, ...env, NODE: process.execPath, BIN },
  }).catch((error: { stdout: string }) => {
    throw new Error(`This failed: ${line}\n${error.stdout}`);
  });
  return stdout;
}

function linesOf(printed: string): string[] {
  const text = printed.replace(PROGRESS_BAR, '').replace(/^\n+|\s+$/g, '');
  return text ? text.split('\n').map((line) => line.trimEnd()) : [];
}

/**
 * Types a page's commands in order, as a reader would, with the app running on an empty data folder.
 * Gives the page with the real output wherever it showed something else.
 */
export async function followGuide(file: string): Promise<string> {
  const lines = readFileSync(file, 'utf8').split('\n');
  const cwd = mkdtempSync(join(tmpdir(), 'thoughtscope-guide-'));
  for (const folder of ['examples', 'python']) symlinkSync(resolve(folder), join(cwd, folder));
  const data = join(cwd, 'data');
  mkdirSync(data);
  const model = await startModelServer({ reply: () => 'Answer: 12\nScore: 50' });
  const app = await startServer({}, { data });
  const env = {
    THOUGHTSCOPE_DATA: data,
    THOUGHTSCOPE_URL: app.url,
    OPENAI_BASE_URL: model.url,
    OPENAI_API_KEY: '',
  };
  const ids = new Map<string, string>();
  const changes: [from: number, count: number, ...printed: string[]][] = [];
  try {
    for (const { line, output } of commandsIn(lines)) {
      if (TESTED_ELSEWHERE.test(line)) continue;
      const typed = withIds(line, ids).replace(REAL_MODEL, 'openai/tiny');
      const text = (await shell(typed, cwd, env)).replaceAll(app.url, USUAL_ADDRESS);
      if (!output || REAL_MODEL.test(line)) continue;
      const printed = linesOf(text.replaceAll(`${cwd}/`, ''));
      const shown = lines.slice(output.from, output.to);
      const matched = matchOutput(shown, printed);
      for (const pair of matched ?? firstIds(shown, printed)) ids.set(...pair);
      const asShown = new Map(Array.from(ids, ([id, real]) => [real, id]));
      const written = printed.map((it) => withIds(it, asShown));
      if (!matched) changes.unshift([output.from, shown.length, ...written]);
    }
  } finally {
    await Promise.all([app.stop(), model.close()]);
    rmSync(cwd, { recursive: true, force: true });
  }
  for (const change of changes) lines.splice(...change);
  return lines.join('\n');
}
