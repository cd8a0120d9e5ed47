import { onTestFinished } from 'vitest';
import { playGame24, startModelServer, streamOf } from '@/lib/providers/testing/model-server';

/** Per million tokens, so that a thousand tokens of reply cost 1. */
export const PRICE = { input: 10, output: 1000 };
const LONGEST = 3000;

/**
 * A model server that keeps its own bill for each model. It bills a request when it arrives, whether
 * or not anyone waits for the reply, and it writes as much as it is allowed to, or half of that.
 *
 * - `trouble(count)`: 'busy' (refused, and free) or 'broken' (billed, with no reply).
 * - `hold()` keeps replies back until `release()`.
 */
export async function startBillingServer({ trouble = () => undefined, ...options } = {}) {
  const bills = {};
  const lengths = new WeakMap();
  let held = null;
  let release = () => {};
  const billOf = (model) => (bills[model] ??= { calls: 0, tokens: 0, cost: 0 });
  const again = { 'Retry-After': '0' };

  const server = await startModelServer({
    ...options,
    async intercept(body, count) {
      if (trouble(count) === 'busy') return { status: 429, headers: again };
      const each = Math.ceil((body.max_tokens ?? LONGEST) / (count % 3 === 0 ? 2 : 1));
      lengths.set(body, each);
      const input = Math.ceil(body.messages.map(({ content }) => content).join('').length / 4);
      const output = each * (options.ignoresN ? 1 : (body.n ?? 1));
      const bill = billOf(body.model);
      bill.calls += 1;
      bill.tokens += input + output;
      bill.cost += (input * PRICE.input + output * PRICE.output) / 1e6;
      await held;
      if (trouble(count) === 'broken') return streamOf([{ error: { message: 'Oops' } }], again);
    },
    reply(prompt, { body }) {
      const characters = 4 * lengths.get(body);
      return playGame24(prompt).slice(0, characters).padEnd(characters);
    },
  });
  onTestFinished(() => server.close());
  return {
    ...{ billOf, url: server.url, requests: server.requests, close: server.close },
    hold: () => void (held ??= new Promise((resolve) => (release = resolve))),
    release() {
      release();
      held = null;
    },
  };
}
