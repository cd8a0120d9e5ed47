import { createHash } from 'node:crypto';
import {
  choose,
  clip,
  Fault,
  InputError,
  joinPhrases,
  phraseOf,
  say,
  type Model,
  type Phrase,
  type ProviderView,
} from '@/lib/core';
import { chatModel, type ChatOptions } from './chat-model';
import { listingNeedsKey, modelsOf } from './listing';
import { resolveProviders, type Env, type Provider, type ProviderConfig } from './provider';
import { Secrets } from './secrets';

export interface ProvidersOptions extends Pick<ChatOptions, 'wait'> {
  providers?: Record<string, ProviderConfig>;
  env: Env;
  /** The variables of `env` that a `.env` file gave. */
  fromFiles?: ReadonlySet<string>;
  prices?: Record<string, Model['price']>;
  /** Why the settings are older than their file. */
  problem?: Phrase;
}

interface Resolved {
  options: ProvidersOptions;
  all: Provider[];
  secrets: Secrets;
  /** Kept, so that what one run learns about a model spares the next. */
  models: Map<string, Model>;
}

/** The model servers that this process may ask. Their addresses never come from a request. */
export class Providers {
  private resolved?: Resolved;

  /** A function is asked at each use, and gives a new object when the settings have changed. */
  constructor(private readonly given: ProvidersOptions | (() => ProvidersOptions)) {}

  describe(): ProviderView[] {
    const { all, secrets } = this.now();
    return all.map(({ id, title, advice, baseUrl, local, models }) => {
      // A wrong address may be wrong for holding a password.
      const address = /[@?]/.test(baseUrl) ? '' : secrets.hide(baseUrl);
      return { id, title, ready: advice === null, advice, address, local, models };
    });
  }

  /**
   * `PROVIDER/NAME`, split at the first slash. It sends nothing. Each request takes the settings of
   * its moment, so a run that paused on a wrong key goes on with the corrected one.
   */
  model(fullName: string): Model {
    try {
      this.chatModel(fullName);
    } catch (error) {
      throw this.explained(error, InputError);
    }
    const priceNow = (): Model['price'] => this.now().options.prices?.[fullName];
    let price = priceNow();
    return {
      // A spending cap counts on the price, so one that is taken out of the file stays.
      get price() {
        return (price = priceNow() ?? price);
      },
      complete: async (request, hooks) => {
        try {
          return await this.chatModel(fullName).complete(request, hooks);
        } catch (error) {
          throw this.explained(error, Fault);
        }
      },
    };
  }

  /** A digest of the server's address, since an address may hold a password. */
  addressOf(fullName: string): string | undefined {
    const provider = this.now().all.find(({ id }) => fullName.startsWith(`${id}/`));
    return provider && createHash('sha256').update(provider.baseUrl).digest('hex').slice(0, 16);
  }

  async listModels(id: string): Promise<string[]> {
    return modelsOf(this.ready(id), this.now().secrets);
  }

  /** Whether a listing that succeeds shows that the key is right. */
  async listingNeedsKey(id: string): Promise<boolean> {
    return listingNeedsKey(this.ready(id));
  }

  private now(): Resolved {
    const options = typeof this.given === 'function' ? this.given() : this.given;
    if (options === this.resolved?.options) return this.resolved;
    const all = resolveProviders(options.providers ?? {}, options.env, options.fromFiles);
    const keys = all.flatMap(({ apiKey, headers }) => [apiKey, ...Object.values(headers)]);
    return (this.resolved = { options, all, secrets: new Secrets(keys), models: new Map() });
  }

  private chatModel(fullName: string): Model {
    const { models, options, secrets } = this.now();
    const known = models.get(fullName);
    if (known) return known;
    const [id, ...rest] = fullName.split('/');
    const provider = this.ready(id);
    const name = rest.join('/');
    if (name.trim() === '') {
      const given = clip(fullName, 60);
      throw new InputError(
        say(`"${given}" names no model after the slash.`, `“${given}”的斜杠后缺少模型名称。`),
      );
    }
    const model = chatModel({ provider, name, wait: options.wait, secrets });
    models.set(fullName, model);
    return model;
  }

  private ready(id: string): Provider {
    const provider = choose(this.now().all, id, 'provider');
    if (!provider.advice) return provider;
    const unset = say(`The provider ${id} is not set up.`, `提供方 ${id} 尚未设置。`);
    throw new InputError(joinPhrases(unset, provider.advice));
  }

  /** A correction that could not be read is the likeliest cause of a failure that goes on. */
  private explained(error: unknown, Kind: new (phrase: Phrase) => Error): unknown {
    if (![Fault, InputError].some((it) => it === (error as Error | null)?.constructor))
      return error;
    const { problem } = this.now().options;
    return new Kind(problem ? joinPhrases(phraseOf(error), problem) : phraseOf(error));
  }
}
