import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, LOCAL_PREFIX, localModelSchema, say, type LocalModel } from '@/lib/core';
import { sizeOf } from './hub';
import { RUNTIME_VERSION } from './runtime';

const RECORD = 'model.json';
const recordSchema = localModelSchema.omit({ model: true });

/**
 * `models` in the data folder. Each model has a folder of its own, and is ready once that holds its
 * record, which is written last. Without one, the folder is a download that can go on.
 */
export class ModelsFolder {
  readonly path: string;
  readonly runtime: string;

  constructor(dataDir: string) {
    this.path = join(dataDir, 'models');
    this.runtime = join(
      this.path,
      `.runtime-${RUNTIME_VERSION}-${process.platform}-${process.arch}`,
    );
  }

  homeOf(name: string): string {
    return join(this.path, name);
  }

  ready(): LocalModel[] {
    return this.names().flatMap((name) => this.read(name) ?? []);
  }

  unfinished(): { name: string; bytes: number }[] {
    return this.names()
      .filter((name) => !this.read(name))
      .map((name) => ({
        name,
        bytes: this.downloads(name).reduce((sum, it) => sum + sizeOf(it), 0),
      }))
      .filter(({ bytes }) => bytes > 0);
  }

  /** The parts of a download, each named after its checksum. */
  downloads(name: string): string[] {
    const home = this.homeOf(name);
    const files = existsSync(home) ? readdirSync(home) : [];
    return files.filter((file) => file.endsWith('.partial')).map((file) => join(home, file));
  }

  /** `file` may be relative to the model's folder, so that the data folder can be moved. */
  save(name: string, record: Omit<LocalModel, 'model'>): LocalModel {
    const path = join(this.homeOf(name), RECORD);
    mkdirSync(this.homeOf(name), { recursive: true });
    writeFileSync(`${path}.partial`, JSON.stringify(record, null, 2));
    renameSync(`${path}.partial`, path);
    return this.read(name)!;
  }

  /** Deletes only what was written here: never a file of the user's own. */
  remove(name: string): void {
    const home = this.homeOf(name);
    const fetched = this.read(name)?.licence ? [join(home, 'model.gguf')] : [];
    for (const path of [join(home, RECORD), ...fetched, ...this.downloads(name)]) {
      rmSync(path, { force: true });
    }
    this.tidy();
  }

  /** Takes away empty folders, and the runtime once no model needs it. */
  tidy(): void {
    const unused = this.names().filter((name) => readdirSync(this.homeOf(name)).length === 0);
    if (this.ready().length === 0 && existsSync(this.path)) {
      unused.push(...readdirSync(this.path).filter((name) => name.startsWith('.runtime-')));
    }
    for (const name of unused)
      rmSync(this.homeOf(name), { recursive: true, force: true, maxRetries: 3 });
  }

  /** One change at a time, among all processes on this folder. Gives the function that ends it. */
  lock(): () => void {
    const path = join(this.path, '.lock');
    mkdirSync(this.path, { recursive: true });
    if (existsSync(path) && isAlive(Number(readFileSync(path, 'utf8')))) {
      throw new InputError(
        say(
          'A local model is being set up in this data folder. Wait for that to end, or stop it.',
          '这个数据文件夹中正在安装本地模型。请等待它完成，或先停止它。',
        ),
        'conflict',
      );
    }
    rmSync(path, { force: true });
    writeFileSync(path, String(process.pid), { flag: 'wx' });
    return () => rmSync(path, { force: true });
  }

  private names(): string[] {
    const entries = existsSync(this.path) ? readdirSync(this.path, { withFileTypes: true }) : [];
    return entries.filter((it) => it.isDirectory() && it.name[0] !== '.').map(({ name }) => name);
  }

  private read(name: string): LocalModel | undefined {
    try {
      const home = this.homeOf(name);
      const record = recordSchema.parse(JSON.parse(readFileSync(join(home, RECORD), 'utf8')));
      return { model: LOCAL_PREFIX + name, ...record, file: resolve(home, record.file) };
    } catch {
      return undefined;
    }
  }
}

/** In a container, a lock left by a crash may bear this process's own number. */
function isAlive(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
