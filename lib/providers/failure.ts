import { APIConnectionError, APIError } from 'openai';
import { clip, say, type Phrase } from '@/lib/core';
import type { Provider } from './provider';
import { rootCause } from './proxy';
import type { Secrets } from './secrets';

export type FailureKind =
  | 'unreachable'
  | 'stalled'
  | 'broken'
  | 'garbled'
  | 'rate-limit'
  | 'no-credit'
  | 'key'
  | 'not-found'
  | 'overflow'
  | 'refused';

export interface Failure {
  kind: FailureKind;
  /** The server's own words, without any key. */
  detail: string;
  status?: number;
  /** The field that the server blames. */
  param?: string;
  retryAfterMs?: number;
}

/** A failure that is seen here, and not reported by the server. */
export class ReplyFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    detail: string,
  ) {
    super(detail);
  }
}

const SPENT = /credit_balance|credit balance|spend_limit|Arrearage|insufficient balance|\b1113\b/i;
const OVERFLOW = /context[_ ](length|size|window)|maximum context|prompt is too long/i;

export function classify(error: unknown, provider: Provider, secrets: Secrets): Failure {
  const tidy = (text: string): string => clip(secrets.hideInError(text.slice(0, 20_000)), 400);
  if (error instanceof ReplyFailure) return { kind: error.kind, detail: tidy(error.message) };
  if (error instanceof APIConnectionError || !(error instanceof APIError)) {
    const kind = error instanceof APIConnectionError ? 'unreachable' : 'broken';
    return { kind, detail: tidy(rootCause(error)) };
  }
  const body = (typeof error.error === 'object' ? error.error : null) ?? {};
  const { message, detail, code, type, param } = body as Record<string, unknown>;
  const words = message ?? detail ?? error.error ?? '';
  const text = typeof words === 'string' ? words : JSON.stringify(words);
  const retryAfterMs = retryAfter(error.headers);
  // An error inside a 200 may carry the status that it would have had.
  const status = error.status ?? (Number(code) >= 400 && Number(code) < 600 ? Number(code) : 200);
  const signs = `${code} ${type} ${text}`;
  return {
    kind: kindOf(status, signs, provider, retryAfterMs !== undefined),
    detail: tidy(text),
    status: error.status ?? 200,
    param: typeof param === 'string' ? param : undefined,
    retryAfterMs,
  };
}

function kindOf(status: number, signs: string, provider: Provider, passes: boolean): FailureKind {
  const quota = /insufficient_quota/.test(signs);
  if (SPENT.test(signs.slice(0, 200)) || (quota && !provider.traits.quotaPasses))
    return 'no-credit';
  if (status === 402) return passes ? 'rate-limit' : 'no-credit';
  if (status === 429 || quota || /rate_limit|^1302 /.test(signs)) return 'rate-limit';
  if (status === 413 || OVERFLOW.test(signs)) return 'overflow';
  if (status === 401 || status === 403 || /API key not valid/i.test(signs)) return 'key';
  if (status === 404) return 'not-found';
  const passing = status === 200 || status === 408 || status === 409 || status >= 500;
  return passing && status !== 501 ? 'broken' : 'refused';
}

function retryAfter(headers?: Headers): number | undefined {
  const given = headers?.get('retry-after');
  if (!given) return undefined;
  const ms = /^[\d.]+$/.test(given) ? Number(given) * 1000 : Date.parse(given) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

/** What happened, and what to do about it. */
export function explain(failure: Failure, provider: Provider): { what: Phrase; advice: Phrase } {
  const { id, baseUrl, keySetting, addressSetting, stallSeconds } = provider;
  const words: Record<FailureKind, [what: Phrase, advice: Phrase]> = {
    unreachable: [
      say(`could not be reached at ${baseUrl}`, `无法连接（${baseUrl}）`),
      say(
        `Check that it is running, and ${addressSetting}.`,
        `请确认它已启动，并检查 ${addressSetting}。`,
      ),
    ],
    stalled: [
      say(
        `stalled: it sent nothing for ${stallSeconds} s`,
        `已停滞：${stallSeconds} 秒内没有任何响应`,
      ),
      say('If it is overloaded, lower the concurrency.', '如果它负载过高，请降低并发数。'),
    ],
    broken: [say('failed with an error', '出错了'), say('Try again later.', '请稍后再试。')],
    garbled: [
      say('sent something that is not a chat completion', '返回的内容不是对话补全'),
      say(
        `Check ${addressSetting}: it usually ends in /v1.`,
        `请检查 ${addressSetting}：它通常以 /v1 结尾。`,
      ),
    ],
    'rate-limit': [
      say('is at its rate limit', '触发了速率限制'),
      say('Wait a while, or lower the concurrency.', '请稍等片刻，或降低并发数。'),
    ],
    'no-credit': [
      say('says that the account is out of credit', '提示账户余额不足'),
      say('Add credit, or raise its spending limit.', '请充值，或调高账户的消费限额。'),
    ],
    key: [
      say('refused the key', '拒绝了密钥'),
      say(`Check ${keySetting}.`, `请检查 ${keySetting}。`),
    ],
    'not-found': [
      say('has no such model or address', '没有这个模型或地址'),
      say(
        `Check the model's name, and ${addressSetting}, which usually ends in /v1.`,
        `请检查模型名称和 ${addressSetting}（通常以 /v1 结尾）。`,
      ),
    ],
    overflow: [
      say("says that the prompt overflows the model's context", '提示输入超出了模型的上下文长度'),
      say(
        'Give the server a larger context, or fork with a shorter prompt or another model.',
        '请增大服务器的上下文，或创建分支并改用更短的提示词或其他模型。',
      ),
    ],
    refused: [
      say('refused the request', '拒绝了请求'),
      say("Check the model's name and the server's settings.", '请检查模型名称和服务器设置。'),
    ],
  };
  const [what, advice] = words[failure.kind];
  const quoted = [failure.status && `HTTP ${failure.status}`, failure.detail]
    .filter(Boolean)
    .join(': ');
  return {
    what: say(
      `The provider ${id} ${what.en}${quoted && ` (${quoted})`}.`,
      `提供方 ${id} ${what.zh}${quoted && `（${quoted}）`}。`,
    ),
    advice,
  };
}
