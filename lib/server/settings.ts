import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse as parseEnv } from 'dotenv';
import envPaths from 'env-paths';
import { joinPhrases, phraseOf, say, type Phrase } from '@/lib/core';
import type { Env } from '@/lib/providers';
import { parseConfig, type Config } from './config';

export interface CurrentSettings extends Config {
  env: Env;
  /** The variables that a `.env` file gave, since the environment had none of that name. */
  fromFiles: ReadonlySet<string>;
  /** Why the config file's last readable version is used. */
  problem?: Phrase;
}

/** The `.env` files and the config file, as they are now. The data folder is settled at the start. */
export class Settings {
  readonly dataDir: string;
  readonly configFile: string;
  private readonly envFiles: string[];
  private readonly mustExist: boolean;
  private readonly pipes = new Map<string, string>();
  private fromFiles = new Set<string>();
  private texts: (string | undefined)[] = [];
  private current: CurrentSettings;

  constructor(
    private readonly env: Env,
    cwd: string,
    data?: string,
  ) {
    this.envFiles = [resolve(cwd, '.env')];
    this.loadVariables();
    const usual = envPaths('thoughtscope', { suffix: '' }).data;
    this.dataDir = resolve(cwd, data || env.THOUGHTSCOPE_DATA || usual);
    this.envFiles.push(join(this.dataDir, '.env'));
    this.loadVariables();
    this.configFile = resolve(cwd, env.THOUGHTSCOPE_CONFIG || join(this.dataDir, 'config.json'));
    this.mustExist = Boolean(env.THOUGHTSCOPE_CONFIG);
    this.current = this.read();
  }

  /** The same object until a file changes. A mistake made in one meanwhile stops no run. */
  readonly now = (): CurrentSettings => {
    try {
      const texts = [...this.envFiles, this.configFile].map((file) => this.textOf(file));
      if (texts.every((text, i) => text === this.texts[i])) return this.current;
      this.texts = texts;
      this.current = this.read();
    } catch (error) {
      this.texts = [];
      const problem = joinPhrases(KEPT, phraseOf(error));
      const { current, fromFiles } = this;
      if (problem.en !== current.problem?.en) this.current = { ...current, fromFiles, problem };
    }
    return this.current;
  };

  private read(): CurrentSettings {
    this.loadVariables();
    const config = parseConfig(this.configFile, this.textOf(this.configFile), this.mustExist);
    return { ...config, env: this.env, fromFiles: this.fromFiles };
  }

  /** The real environment wins, and then the first file that does not leave it blank. */
  private loadVariables(): void {
    const given = this.envFiles.flatMap((file) =>
      Object.entries(parseEnv(this.textOf(file) ?? '')),
    );
    for (const name of this.fromFiles) delete this.env[name];
    this.fromFiles = new Set();
    for (const [name, value] of given) {
      // A blank is set too, or Next would set it, and it would then pass for the environment's.
      if (this.fromFiles.has(name) ? this.env[name] : this.env[name] !== undefined) continue;
      this.env[name] = value;
      this.fromFiles.add(name);
    }
  }

  private textOf(file: string): string | undefined {
    const kind = kindOf(file);
    if (!kind) return undefined;
    if (this.pipes.has(file)) return this.pipes.get(file);
    const bytes = readFileSync(file);
    const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
    // A password manager may serve the file through a pipe, and ask for leave at each reading.
    if (kind === 'pipe') this.pipes.set(file, text);
    return text;
  }
}

const KEPT = say(
  'A change to the settings could not be read, so the earlier ones are still used.',
  '设置的改动无法读取，因此仍在使用之前的设置。',
);

function kindOf(file: string): 'file' | 'pipe' | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    // A Python environment is often a folder named .env.
    if (!stats || stats.isDirectory()) return undefined;
    return stats.isFile() ? 'file' : 'pipe';
  } catch {
    return undefined;
  }
}
