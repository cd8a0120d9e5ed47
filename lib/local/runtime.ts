import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { clip, Fault, say } from '@/lib/core';
import lock from './runtime-lock.json';

/**
 * node-llama-cpp, installed by npm when the first model is set up. As an ordinary dependency it
 * would bring 650 MB of builds for graphics cards, so only this machine's plain build is taken.
 */
export const RUNTIME_VERSION = lock.packages['node_modules/node-llama-cpp'].version;
/** On disk, roughly. */
export const RUNTIME_BYTES = 85e6;

const BUILDS: Record<string, string> = {
  'linux-x64': 'linux-x64',
  'linux-arm64': 'linux-arm64',
  'darwin-x64': 'mac-x64',
  'darwin-arm64': 'mac-arm64-metal',
  'win32-x64': 'win-x64',
  'win32-arm64': 'win-arm64',
};

/** The package with llama.cpp built for this machine. */
export function buildPackage(): string {
  const platform = `${process.platform}-${process.arch}`;
  if (BUILDS[platform]) return `@node-llama-cpp/${BUILDS[platform]}`;
  throw new Fault(
    say(
      `The local runtime has no build for ${platform}. Use a server such as llama.cpp or Ollama.`,
      `本地运行库没有适用于 ${platform} 的版本。请改用 llama.cpp 或 Ollama 等服务器。`,
    ),
  );
}

/** `folder` appears whole or not at all. */
export async function installRuntime(folder: string, signal: AbortSignal): Promise<void> {
  const draft = `${folder}.partial`;
  const dependencies = { 'node-llama-cpp': RUNTIME_VERSION, [buildPackage()]: RUNTIME_VERSION };
  try {
    await mkdir(draft, { recursive: true });
    await writeFile(join(draft, 'package.json'), JSON.stringify({ private: true, dependencies }));
    await writeFile(join(draft, 'package-lock.json'), JSON.stringify(lock));
    await npmInstall(draft, signal);
    await rename(draft, folder);
  } finally {
    await rm(draft, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function npmInstall(cwd: string, signal: AbortSignal): Promise<void> {
  const flags = ['--omit=optional', '--ignore-scripts', '--no-audit', '--no-fund'];
  // The npm that started thoughtscope hands its own settings down.
  const here = ['--global=false', '--location=project', '--dry-run=false', `--prefix=${cwd}`];
  const [program, ...script] = npmCommand();
  try {
    await promisify(execFile)(program, [...script, 'install', ...flags, ...here], { cwd, signal });
  } catch (error) {
    signal.throwIfAborted();
    const { code, stderr = '' } = error as { code?: string; stderr?: string };
    if (stderr.includes('ENOSPC')) throw Object.assign(new Error(stderr), { code: 'ENOSPC' });
    const said = stderr.split('\n').filter((line) => /^npm (error|ERR!)/.test(line));
    const why = code === 'ENOENT' ? 'npm was not found' : clip(said.join(' ') || stderr, 300);
    throw new Fault(
      say(
        `The runtime, node-llama-cpp, could not be installed with npm (${why}). Check npm’s registry and proxy, and try again.`,
        `无法用 npm 安装运行库 node-llama-cpp（${why}）。请检查 npm 的源和代理设置，然后重试。`,
      ),
    );
  }
}

/** npm's own script where it can be found, since on Windows `npm` is no program. */
function npmCommand(): string[] {
  const beside = dirname(process.execPath);
  const script = [
    process.env.npm_execpath ?? '',
    join(beside, 'node_modules/npm/bin/npm-cli.js'),
    join(beside, '../lib/node_modules/npm/bin/npm-cli.js'),
  ].find((path) => basename(path) === 'npm-cli.js' && existsSync(path));
  return script ? [process.execPath, script] : ['npm'];
}
