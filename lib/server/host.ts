import { withChecksAside } from '@/lib/answers';
import { LOCAL_PREFIX, PRACTICE_MODEL, type Catalogue, type Model, type Store } from '@/lib/core';
import { Analysis } from '@/lib/diagnosis';
import { Batches, Workspace } from '@/lib/engine';
import { LocalModels } from '@/lib/local';
import { builtInModels } from '@/lib/models';
import { priceAmong } from '@/lib/otel/prices';
import { TraceReceiver } from '@/lib/otel/receiver';
import { httpEvaluatorServices, Providers, type Env } from '@/lib/providers';
import { SqliteStore } from '@/lib/store/sqlite-store';
import { Workers } from '@/lib/workers';
import { LOOPBACK_ONLY, type Access } from './access';
import { Reports } from './reports';
import { RunSearch } from './run-search';
import { sandboxServices } from './sandbox';
import { Settings, type CurrentSettings } from './settings';
import { toolboxServices } from './toolboxes';
import { WorkBoard } from './work';

/** Everything that one process holds open on a data folder. */
export interface Host {
  dataDir: string;
  configFile: string;
  /** As the files are now, like the providers and the default model. */
  readonly config: CurrentSettings;
  providers: Providers;
  local: LocalModels;
  workspace: Workspace;
  batches: Batches;
  search: RunSearch;
  analysis: Analysis;
  traces: TraceReceiver;
  workers: Workers;
  reports: Reports;
  workBoard: WorkBoard;
  readonly defaultModel: string;
  access: Access;
  /** Leaves every run, batch and experiment paused. */
  close(): Promise<void>;
}

export interface HostOptions {
  data?: string;
  env?: Env;
  cwd?: string;
  /** For the library: another store than the folder's, and its user's own parts. */
  store?: Store;
  catalogue?: Catalogue;
  models?: Record<string, Model>;
  /** The bundle of `lib/workers/main.ts`. Without it, tasks run on this thread. */
  workerScript?: string;
  /** For a worker thread, which follows the main thread's settings and reads no files for them. */
  settings?: Pick<Settings, 'dataDir' | 'configFile' | 'now'>;
}

/** Opens the data folder, with the `.env` files and the config file that go with it. */
export function openHost(options: HostOptions): Host {
  const { data, env = process.env, cwd = '.', store, catalogue, models = {} } = options;
  const settings = options.settings ?? new Settings(env, cwd, data);
  const { dataDir, configFile, now } = settings;
  const providers = new Providers(now);
  const local = new LocalModels({ dataDir, env });
  const workspace = new Workspace({
    store: store ?? new SqliteStore(dataDir),
    catalogue,
    models(name, run) {
      if (Object.hasOwn(models, name)) return models[name];
      // A config file may have a provider of its own named `local`.
      const own = 'local' in now().providers && !local.find(name);
      if (name.startsWith(LOCAL_PREFIX) && !own) return local.model(name, run.spec.seed);
      return name.includes('/') ? providers.model(name) : builtInModels(name, run);
    },
    services: {
      addressOf: (model) => providers.addressOf(model),
      priceOf: (model) => priceAmong(now().prices, model),
      get httpEvaluators() {
        return httpEvaluatorServices(now().httpEvaluators).httpEvaluators;
      },
      judgeOverHttp: (...args) =>
        httpEvaluatorServices(now().httpEvaluators).judgeOverHttp!(...args),
      get toolboxes() {
        return toolboxServices(now()).toolboxes;
      },
      openToolbox: (...args) => toolboxServices(now()).openToolbox(...args),
      ...sandboxServices(),
      ...(options.workerScript !== undefined && {
        withChecksAside: (compute, signal) =>
          withChecksAside(compute, (pair) => workers.run('checkAnswer', pair, { signal })),
      }),
    },
  });
  const batches = new Batches(workspace);
  const workers: Workers = new Workers(() => host, options.workerScript);
  const host: Host = {
    dataDir,
    configFile,
    get config() {
      return now();
    },
    providers,
    local,
    workspace,
    batches,
    search: new RunSearch(workspace, batches),
    analysis: new Analysis(workspace),
    traces: new TraceReceiver(workspace),
    workers,
    reports: new Reports(() => host),
    workBoard: new WorkBoard(),
    get defaultModel() {
      const { defaultModel } = now();
      return env.THOUGHTSCOPE_MODEL || defaultModel || PRACTICE_MODEL;
    },
    access: LOOPBACK_ONLY,
    async close() {
      await workers.close();
      await workspace.close();
      await local.close();
    },
  };
  return host;
}

// Next keeps a copy of module state for each route, so the one host hangs on the global object.
const shared = globalThis as { thoughtscopeHost?: Host };

/** The host that the routes use. */
export function getHost(): Host {
  return (shared.thoughtscopeHost ??= openHost({}));
}

export function shareHost(host: Host): void {
  shared.thoughtscopeHost = host;
}
