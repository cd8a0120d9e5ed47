import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setImmediate as turn, setTimeout as sleep } from 'node:timers/promises';
import { playGame24 } from './play-game24';

export { playGame24 };

/**
 * A Chat Completions server on loopback. Its options may be changed while it runs.
 *
 * - `reply(prompt, {body, index, request})`: text, or a message with an optional `finish_reason`.
 * - `intercept(body, count)`: `{status, headers, body}` to send instead, or `'hang'`.
 * - `latency`: milliseconds, or a function that gives them.
 * - `streaming`: 'works', 'ignored' or 'uncounted'.
 * - `ignoresN`, `uncounted` (no usage at all), `usage` (to report in place of its own),
 *   `byteByByte`, `headers`, `models`, `pageSize` (of that list), `port`.
 */
export async function startModelServer(options = {}) {
  let inFlight = 0;
  const state = {
    url: '',
    options,
    requests: [],
    headers: [],
    /** What it has answered. */
    usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
    /** The most requests that it had in flight at once. */
    peak: 0,
    async close() {
      server.closeAllConnections();
      await new Promise((closed) => server.close(closed));
    },
  };

  async function answer(request, response) {
    state.headers.push(request.headers);
    const { pathname, searchParams } = new URL(request.url, state.url);
    const listing = pathname.endsWith('/models');
    const body = listing ? {} : await json(request);
    const count = listing ? 0 : state.requests.push(body);
    const { latency, intercept } = options;
    if (latency) await sleep(typeof latency === 'function' ? latency(body) : latency);
    const instead = await intercept?.(body, count);
    if (instead === 'hang') return once(response, 'close');
    if (instead) return send(response, instead);
    if (listing) return send(response, { body: pageOf(options, searchParams.get('after_id')) });

    const { choices, usage } = await complete(body, request, options);
    state.usage.calls += 1;
    state.usage.inputTokens += usage.prompt_tokens;
    state.usage.outputTokens += usage.completion_tokens;
    const { streaming = 'works', uncounted, headers, byteByByte } = options;
    if (!body.stream || streaming === 'ignored') {
      const whole = { choices, usage: uncounted ? undefined : usage };
      return send(response, { headers, byteByByte, body: whole });
    }
    const counted = body.stream_options?.include_usage && streaming === 'works' && !uncounted;
    const parts = [...choices.flatMap(partsOf), ...(counted ? [{ choices: [], usage }] : [])];
    return send(response, { ...streamOf([...parts, '[DONE]'], headers), byteByByte });
  }

  const server = createServer((request, response) => {
    state.peak = Math.max(state.peak, ++inFlight);
    answer(request, response)
      .catch((error) => response.destroy(error))
      .finally(() => inFlight--);
  });
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening');
  state.url = `http://127.0.0.1:${server.address().port}/v1`;
  return state;
}

/** A streamed response made of these parts, for `intercept`. */
export function streamOf(parts, headers = {}) {
  const lines = parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part)));
  const body = lines.map((line) => `data: ${line}\n\n`).join('');
  return { headers: { 'Content-Type': 'text/event-stream', ...headers }, body };
}

function pageOf({ models = ['tiny'], pageSize }, after) {
  const from = models.indexOf(after) + 1;
  const data = models.slice(from, from + (pageSize ?? Infinity)).map((id) => ({ id }));
  const paging = { has_more: from + pageSize < models.length, last_id: data.at(-1)?.id };
  return { data, ...(pageSize && paging) };
}

async function complete(body, request, { reply = playGame24, ignoresN, usage: reported }) {
  const prompt = body.messages.findLast(({ role }) => role === 'user')?.content ?? '';
  const choices = [];
  for (let index = 0; index < (ignoresN ? 1 : (body.n ?? 1)); index++) {
    const given = await reply(prompt, { body, index, request });
    const { finish_reason = 'stop', ...message } =
      typeof given === 'string' ? { content: given } : given;
    choices.push({ index, message: { role: 'assistant', ...message }, finish_reason });
  }
  const tokensIn = (messages) => Math.ceil(messages.map((it) => it.content).join('').length / 4);
  const usage = {
    prompt_tokens: tokensIn(body.messages),
    completion_tokens: tokensIn(choices.map(({ message }) => message)),
  };
  return { choices, usage: reported ?? usage };
}

function partsOf({ index, message: { content, tool_calls, ...rest }, finish_reason }) {
  const words = Array.isArray(content)
    ? content.map((part) => [part])
    : (content?.match(/\s*\S+|\s+/g) ?? []);
  const calls = (tool_calls ?? []).flatMap(
    ({ function: { name, arguments: text }, ...call }, i) => [
      { tool_calls: [{ index: i, ...call, function: { name, arguments: text.slice(0, 3) } }] },
      { tool_calls: [{ index: i, function: { arguments: text.slice(3) } }] },
    ],
  );
  const deltas = [rest, ...words.map((word) => ({ content: word })), ...calls];
  return [
    ...deltas.map((delta) => ({ choices: [{ index, delta }] })),
    { choices: [{ index, delta: {}, finish_reason }] },
  ];
}

/** With `open` the response is never ended, and a `filler` is then sent again and again. */
async function send(response, { status = 200, headers, body = '', byteByByte, open, filler }) {
  const bytes = Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
  response.writeHead(status, { 'Content-Type': 'application/json', ...headers });
  for (const chunk of byteByByte ? bytes : [bytes]) {
    response.write(byteByByte ? Buffer.of(chunk) : chunk);
    if (byteByByte) await turn();
  }
  while (filler && !response.destroyed) await sleep(5, response.write(filler));
  if (!open) response.end();
}
