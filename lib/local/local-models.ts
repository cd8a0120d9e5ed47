import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  clip,
  Fault,
  InputError,
  LOCAL_PREFIX,
  phraseOf,
  say,
  type LocalModel,
  type LocalModelsView,
  type LocalPlan,
  type LocalProgress,
  type Model,
  type Phrase,
} from '@/lib/core';
import { packageRoot } from '@/lib/install';
import type { Env } from '@/lib/providers';
import { ModelsFolder } from './folder';
import { hubAddress, sizeOf } from './hub';
import { localModel } from './local-model';
import { THIS_MACHINE } from './machine';
import { ModelProcess } from './model-process';
import { findOffer, OFFERS } from './offers';
import { findSource, weightsTitle, type WeightsSource } from './plan';
import { buildPackage, installRuntime, RUNTIME_BYTES } from './runtime';
import { bytesToFetch, setUp, type SetUpTools } from './set-up';
import type { SampleJob } from './worker/protocol';

export interface LocalOptions extends Partial<Pick<SetUpTools, 'machine' | 'installRuntime'>> {
  dataDir: string;
  env: Env;
  /** The worker's script. */
  script?: string;
  /** False makes the model read every prompt whole, which only a measurement wants. */
  reusePrefix?: boolean;
}

const CONTEXT_TOKENS = 4096;
const TRIAL: SampleJob = {
  messages: [{ role: 'user', content: 'Hello' }],
  ...{ temperature: 0, seed: 0, maxTokens: 1, stop: [] },
};

/** The open models of one data folder: setting them up, asking them, and removing them. */
export class LocalModels {
  private readonly folder: ModelsFolder;
  private readonly workers = new Map<string, ModelProcess>();
  private latest: LocalModelsView['setup'] = null;
  private working?: { name: string; abort: AbortController; done: Promise<LocalModel> };

  constructor(private readonly options: LocalOptions) {
    this.folder = new ModelsFolder(options.dataDir);
  }

  describe(): LocalModelsView {
    return {
      ready: this.folder.ready(),
      offers: OFFERS.map(({ name, title, summary }) => ({ name, title, summary })),
      unfinished: this.working ? [] : this.folder.unfinished(),
      setup: this.latest,
    };
  }

  /** A whole, ready model, by its full name, an offer's name or its repository. */
  find(given: string): LocalModel | undefined {
    const names = [given, LOCAL_PREFIX + (findOffer(given)?.name ?? given)];
    const found = this.folder.ready().find(({ model }) => names.includes(model));
    return found && isWhole(found) && existsSync(this.folder.runtime) ? found : undefined;
  }

  /** It asks the hub for sizes, and fetches nothing. */
  async plan(given?: string): Promise<LocalPlan> {
    buildPackage();
    const source = await this.source(given);
    return {
      name: source.offer ? source.offer.name : source.path,
      title: weightsTitle(source),
      licence: source.offer?.licence ?? null,
      page: source.offer ? `${hubAddress(this.options.env)}/${source.offer.repository}` : null,
      downloadBytes: bytesToFetch(source, this.folder),
      runtimeBytes: existsSync(this.folder.runtime) ? 0 : RUNTIME_BYTES,
      notes: source.notes,
    };
  }

  /** Starts a set-up, which `describe` then follows. Asking again meanwhile joins it. */
  start(name: string, onProgress?: (progress: LocalProgress) => void): Promise<LocalModel> {
    if (this.working?.name === name) return this.working.done;
    this.checkIdle();
    const abort = new AbortController();
    const title = findOffer(name)?.title ?? clip(name, 200);
    const setup = { title, stage: 'download', share: null, model: null, error: null } as const;
    const latest: LocalModelsView['setup'] = (this.latest = { ...setup });
    const done = this.fetch(name, abort.signal, (progress) => {
      Object.assign(latest, progress);
      onProgress?.(progress);
    }).finally(() => (this.working = undefined));
    done.then(
      ({ model }) => (latest.model = model),
      (error) => (abort.signal.aborted ? (this.latest = null) : (latest.error = phraseOf(error))),
    );
    this.working = { name, abort, done };
    return done;
  }

  /** What was downloaded is kept. */
  async stop(): Promise<void> {
    this.working?.abort.abort();
    await this.working?.done.catch(() => {});
  }

  async remove(given: string): Promise<void> {
    this.checkIdle();
    const name = findOffer(given)?.name ?? given.replace(LOCAL_PREFIX, '');
    const { ready, unfinished } = this.describe();
    const model = ready.find((it) => it.model === LOCAL_PREFIX + name);
    if (!model && !unfinished.some((it) => it.name === name)) {
      const shown = clip(given, 80);
      const why = say(`There is no local model "${shown}".`, `没有名为“${shown}”的本地模型。`);
      throw new InputError(why, 'not_found');
    }
    if (model) await this.workers.get(model.file)?.close();
    const unlock = this.folder.lock();
    try {
      this.folder.remove(name);
      this.latest = null;
    } finally {
      unlock();
    }
  }

  /** It is looked up for each request, so a paused run goes on once its model is set up again. */
  model(name: string, seed: number): Model {
    if (!this.folder.ready().some(({ model }) => model === name))
      throw new InputError(absent(name));
    return localModel(() => {
      const model = this.find(name);
      if (!model) throw new Fault(this.whyNot(name));
      const worker = this.workers.get(model.file) ?? this.worker(model.file, model.title);
      this.workers.set(model.file, worker);
      return worker;
    }, seed);
  }

  async close(): Promise<void> {
    await Promise.all([this.stop(), ...[...this.workers.values()].map((it) => it.close())]);
  }

  private whyNot(name: string): Phrase {
    const model = this.folder.ready().find((it) => it.model === name);
    if (!model || isWhole(model)) return absent(name);
    return say(
      `The file of ${name}, ${model.file}, is missing or damaged: it is not the size that it was. Set the model up again.`,
      `${name} 的文件（${model.file}）已丢失或损坏：大小与原来不同。请重新安装这个模型。`,
    );
  }

  private checkIdle(): void {
    if (!this.working) return;
    const { title } = this.latest!;
    const why = say(
      `${title} is being set up. Wait, or stop that first.`,
      `正在安装 ${title}。请稍候，或先停止安装。`,
    );
    throw new InputError(why, 'conflict');
  }

  private source(given?: string): Promise<WeightsSource> {
    return findSource(given, () => hubAddress(this.options.env));
  }

  private async fetch(
    name: string,
    signal: AbortSignal,
    onProgress: SetUpTools['onProgress'],
  ): Promise<LocalModel> {
    const ready = this.find(name);
    if (ready) return ready;
    const source = await this.source(name);
    const tryOut = async (file: string): Promise<number> => {
      const worker = this.worker(file, weightsTitle(source));
      await worker.write(TRIAL, { signal }).finally(() => worker.close());
      return worker.parameters;
    };
    const { folder, options } = this;
    const { machine = THIS_MACHINE, installRuntime: install = installRuntime } = options;
    return setUp(source, { folder, machine, installRuntime: install, tryOut, signal, onProgress });
  }

  private worker(file: string, title: string): ModelProcess {
    const { env, script, reusePrefix = true } = this.options;
    const threads = wholeNumber(env, 'THOUGHTSCOPE_LOCAL_THREADS');
    const contextTokens = wholeNumber(env, 'THOUGHTSCOPE_LOCAL_CONTEXT') ?? CONTEXT_TOKENS;
    return new ModelProcess(
      script ?? join(packageRoot(), 'dist', 'cli', 'local-worker.js'),
      { runtime: this.folder.runtime, file, threads, contextTokens, reusePrefix },
      title,
    );
  }
}

function isWhole({ file, bytes }: LocalModel): boolean {
  return sizeOf(file) === bytes;
}

function absent(name: string): Phrase {
  const shown = clip(name, 80);
  const how = `thoughtscope models get ${findOffer(name)?.name ?? 'FILE.gguf'}`;
  return say(
    `${shown} is not set up on this machine. Set it up in Settings, or with "${how}".`,
    `本机尚未安装 ${shown}。请在“设置”中安装，或运行“${how}”。`,
  );
}

function wholeNumber(env: Env, name: string): number | undefined {
  const given = env[name]?.trim();
  if (!given) return undefined;
  if (/^[1-9]\d{0,6}$/.test(given)) return Number(given);
  throw new Fault(say(`${name} must be a whole number above 0.`, `${name} 必须是大于 0 的整数。`));
}
