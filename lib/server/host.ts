import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { LOCAL_PREFIX, PRACTICE_MODEL, type Catalogue, type Model, type Store } from '@/lib/core';
import { Lab } from '@/lib/diagnosis';
import { Batches, Workspace } from '@/lib/engine';
import { LocalModels } from '@/lib/local';
import { builtInModels } from '@/lib/models';
import { httpEvaluatorServices, Providers, type Env } from '@/lib/providers';
import { SqliteStore } from '@/lib/store/sqlite-store';
import { LOOPBACK_ONLY, type Access } from './access';
import { loadEnvFile, readConfig, type Config } from './config';
import { sandboxServices } from './sandbox';
import { toolboxServices } from './toolboxes';

/** Everything that one process holds open on a data folder. */
export interface Host {
  dataDir: string;
  configFile: string;
  config: Config;
  providers: Providers;
  local: LocalModels;
  workspace: Workspace;
  batches: Batches;
  lab: Lab;
  defaultModel: string;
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
}

/** Opens the data folder, with the `.env` files and the config file that go with it. */
export function openHost(options: HostOptions): Host {
  const { data, env = process.env, cwd = '.', store, catalogue, models = {} } = options;
  loadEnvFile(join(cwd, '.env'), env);
  const usual = envPaths('thoughtscope', { suffix: '' }).data;
  const dataDir = resolve(cwd, data || env.THOUGHTSCOPE_DATA || usual);
  loadEnvFile(join(dataDir, '.env'), env);
  const configFile = resolve(cwd, env.THOUGHTSCOPE_CONFIG || join(dataDir, 'config.json'));
  const config = readConfig(configFile, Boolean(env.THOUGHTSCOPE_CONFIG));

  const providers = new Providers({ ...config, env });
  const local = new LocalModels({ dataDir, env });
  const workspace = new Workspace({
    store: store ?? new SqliteStore(dataDir),
    catalogue,
    models(name, run) {
      if (Object.hasOwn(models, name)) return models[name];
      // A config file may have a provider of its own named `local`.
      const own = 'local' in config.providers && !local.find(name);
      if (name.startsWith(LOCAL_PREFIX) && !own) return local.model(name, run.spec.seed);
      return name.includes('/') ? providers.model(name) : builtInModels(name, run);
    },
    services: {
      ...httpEvaluatorServices(config.httpEvaluators),
      ...toolboxServices(config),
      ...sandboxServices(),
    },
  });
  const batches = new Batches(workspace);
  return {
    dataDir,
    configFile,
    config,
    providers,
    local,
    workspace,
    batches,
    lab: new Lab(workspace),
    defaultModel: env.THOUGHTSCOPE_MODEL || config.defaultModel || PRACTICE_MODEL,
    access: LOOPBACK_ONLY,
    async close() {
      await workspace.close();
      await local.close();
    },
  };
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
