import { z } from 'zod';
import { clip, Fault, say, type Json, type Services } from '@/lib/core';
import { proxiedFetch, rootCause } from './proxy';
import { Secrets } from './secrets';

export const httpEvaluatorSchema = z.strictObject({
  url: z.url({ protocol: /^https?$/ }),
  headers: z.record(z.string(), z.string()).optional(),
  timeoutSeconds: z.number().positive().max(290).default(60),
});
type HttpEvaluator = z.infer<typeof httpEvaluatorSchema>;

/** Lets a spec name an evaluator of the user's own, whose address only the config file knows. */
export function httpEvaluatorServices(configs: Record<string, HttpEvaluator>): Services {
  const evaluators = new Map(Object.entries(configs));
  return {
    httpEvaluators: [...evaluators.keys()],
    async judgeOverHttp(name, payload, signal) {
      const evaluator = evaluators.get(name);
      if (!evaluator) throw failed(name, 'it is not in the config file');
      const { password, searchParams } = new URL(evaluator.url);
      const headers = Object.values(evaluator.headers ?? {});
      const secrets = new Secrets([...headers, password, ...searchParams.values()]);
      try {
        return secrets.hideWithin(await post(evaluator, payload, signal));
      } catch (error) {
        signal.throwIfAborted();
        throw failed(name, clip(secrets.hideInError(rootCause(error).slice(0, 20_000)), 300));
      }
    },
  };
}

async function post(evaluator: HttpEvaluator, payload: Json, signal: AbortSignal): Promise<Json> {
  const response = await proxiedFetch(evaluator.url, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...evaluator.headers },
    body: JSON.stringify(payload),
    redirect: 'error',
    signal: AbortSignal.any([signal, AbortSignal.timeout(evaluator.timeoutSeconds * 1000)]),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${text}`);
  try {
    return JSON.parse(text) as Json;
  } catch {
    throw new Error(`the reply is not JSON: ${text}`);
  }
}

function failed(name: string, detail: string): Fault {
  return new Fault(
    say(`The evaluator "${name}" failed (${detail}).`, `评估器“${name}”出错（${detail}）。`),
  );
}
