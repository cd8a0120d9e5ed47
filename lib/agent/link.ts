import type { ErrorBody } from '@/lib/core';

export interface ServerAddress {
  /** The default is THOUGHTSCOPE_URL, or http://127.0.0.1:3000. */
  url?: string;
  /** Needed only when the server listens beyond loopback. The default is THOUGHTSCOPE_TOKEN. */
  token?: string;
}

export interface LinkOptions extends ServerAddress {
  /** Milliseconds to wait for an answer before going on without the app. The default is 3,000. */
  timeout?: number;
}

/** The app refused a request with this status, or did not answer, and then there is none. */
export class LinkError extends Error {
  constructor(
    message: string,
    readonly status?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Where the app is, and requests to it. */
export class AppLink {
  readonly url: string;
  private readonly token?: string;

  constructor({ url, token }: ServerAddress) {
    const env = globalThis.process?.env ?? {};
    this.url = (url ?? (env.THOUGHTSCOPE_URL || 'http://127.0.0.1:3000')).replace(/\/+$/, '');
    this.token = token ?? env.THOUGHTSCOPE_TOKEN;
  }

  /** A connection that broke is tried once more, under a key that keeps it from acting twice. */
  async request<T>(path: string, body?: unknown, timeout?: number): Promise<T> {
    const init: RequestInit = {
      method: body === undefined ? 'GET' : 'POST',
      headers: {
        'content-type': 'application/json',
        'idempotency-key': crypto.randomUUID(),
        ...(this.token && { authorization: `Bearer ${this.token}` }),
      },
      body: JSON.stringify(body),
      signal: timeout === undefined ? undefined : AbortSignal.timeout(timeout),
    };
    const ask = async (): Promise<{ status: number; text: string }> => {
      const response = await fetch(this.url + path, init);
      return { status: response.status, text: await response.text() };
    };
    const { status, text } = await ask()
      .catch(ask)
      .catch((cause: unknown) => {
        const why = `Nothing answers at ${this.url}. Is \`thoughtscope serve\` running?`;
        throw new LinkError(why, undefined, { cause });
      });
    const reply = jsonIn(text);
    if (status < 300 && reply) return reply as T;
    const said = (reply as ErrorBody | undefined)?.error?.message;
    throw new LinkError(said ?? `${this.url}${path} answered ${status}.`, status);
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
