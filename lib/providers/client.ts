import OpenAI, { type APIError } from 'openai';
import { errorIn } from './error-body';
import type { Provider } from './provider';
import { post } from './transport';

/** The SDK keeps only a body's `error` field, and some servers send a list, or no such field. */
class Client extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return super.makeStatusError(status, { error: errorIn(body) ?? body ?? text }, text, headers);
  }
}

export function clientFor({ id, baseUrl, apiKey, headers }: Provider): OpenAI {
  // The SDK would send these to every provider, and has no option against it.
  const { OPENAI_CUSTOM_HEADERS: custom } = process.env;
  delete process.env.OPENAI_CUSTOM_HEADERS;
  try {
    return new Client({
      baseURL: baseUrl,
      // The SDK insists on a key; for a server without one the header is taken out again.
      apiKey: apiKey ?? 'none',
      defaultHeaders: {
        ...(apiKey ? {} : { Authorization: null }),
        // Anthropic's list of models is not part of its compatible API, and wants its own headers.
        ...(id === 'anthropic' ? { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' } : {}),
        ...headers,
      },
      ...(id === 'openai' ? {} : { organization: null, project: null }),
      // Its own retries are silent, and cannot tell a rate limit from spent credit.
      maxRetries: 0,
      logLevel: 'off',
      fetch: post,
    });
  } finally {
    if (custom !== undefined) process.env.OPENAI_CUSTOM_HEADERS = custom;
  }
}
