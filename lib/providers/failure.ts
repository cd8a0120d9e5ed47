import { APIConnectionError, APIError } from 'openai';
import { clip, say, type Phrase } from '@/lib/core';
import { complaintIn, waitAskedFor, type Complaint } from './error-body';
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

const SPENT = /credit_balance|credit balance|spend_limit|Arrearage|insufficient balance/i;
const WRONG_KEY = /API key (?:not valid|expired)|(?:invalid|incorrect)[_ ](?:x-)?api[_ -]key/i;
const OVERFLOW = /context[_ ](length|size|window)|maximum context|prompt is too long/i;

export function classify(error: unknown, provider: Provider, secrets: Secrets): Failure {
  const tidy = (text: string): string => clip(secrets.hideInError(text.slice(0, 20_000)), 400);
  if (error instanceof ReplyFailure) return { kind: error.kind, detail: tidy(error.message) };
  if (error instanceof APIConnectionError || !(error instanceof APIError)) {
    const kind = error instanceof APIConnectionError ? 'unreachable' : 'broken';
    return { kind, detail: tidy(rootCause(error)) };
  }
  const { words, codes, param } = complaintIn(error.error ?? '');
  const retryAfterMs = waitAskedFor(error.error, error.headers);
  // An error inside a 200 may carry the status that it would have had.
  const status = error.status ?? Number(codes.find((code) => /^[45]\d\d$/.test(code)) ?? 200);
  return {
    kind: kindOf(status, { words, codes }, provider, retryAfterMs !== undefined),
    detail: tidy(words),
    status: error.status ?? 200,
    param,
    retryAfterMs,
  };
}

function kindOf(
  status: number,
  { words, codes }: Complaint,
  { traits }: Provider,
  passes: boolean,
): FailureKind {
  const signs = `${codes.join(' ')} ${words}`;
  const quota = /insufficient_quota/.test(signs);
  // 1113 and 1302 are GLM's codes. In a message they are only numbers.
  const spent = SPENT.test(signs.slice(0, 200)) || codes.includes('1113');
  if (spent || (quota && !traits.quotaPasses)) return 'no-credit';
  if (status === 402) return passes ? 'rate-limit' : 'no-credit';
  if (status === 429 || quota || /rate_limit/.test(signs) || codes.includes('1302'))
    return 'rate-limit';
  if (status === 413 || OVERFLOW.test(signs)) return 'overflow';
  if (status === 401 || status === 403 || WRONG_KEY.test(signs)) return 'key';
  if (status === 404) return 'not-found';
  const passing = status === 200 || status === 408 || status === 409 || status >= 500;
  return passing && status !== 501 ? 'broken' : 'refused';
}

/** Whether the model may have worked on the request. One that is refused costs nothing. */
export function mayBeBilled({ kind, status = 200, detail }: Failure): boolean {
  if (kind === 'unreachable') return /hang up|ECONNRESET|other side closed|timed out/i.test(detail);
  // A gateway that gives up waiting does not stop the model behind it.
  if (kind === 'broken') return [200, 504, 524].includes(status);
  return kind === 'stalled' || kind === 'garbled';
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
        `stalled: it sent no reply for ${stallSeconds} s`,
        `已停滞：${stallSeconds} 秒内没有任何回复`,
      ),
      say(
        `If it is overloaded, lower the concurrency. If it is only slow, raise providers.${id}.stallSeconds.`,
        `如果它负载过高，请降低并发数；如果只是较慢，请调高 providers.${id}.stallSeconds。`,
      ),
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
      provider.keyIsFixed
        ? say(
            `Check ${keySetting}. It comes from the environment, which wins over .env, so start thoughtscope again after changing it.`,
            `请检查 ${keySetting}。它来自环境变量，优先于 .env，因此修改后需要重新启动 thoughtscope。`,
          )
        : say(
            `Check ${keySetting}. A change in .env or the config file needs no restart.`,
            `请检查 ${keySetting}。修改 .env 或配置文件后无需重启。`,
          ),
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
