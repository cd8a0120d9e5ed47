import { say, type Phrase } from '@/lib/core';
import type { ProviderFailure, FailureKind } from './failure';
import type { Provider } from './provider';

/** What happened, and what to do about it. */
export function explain(
  failure: ProviderFailure,
  provider: Provider,
): { what: Phrase; advice: Phrase } {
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
        '请增大服务器的上下文，或创建分叉并改用更短的提示词或其他模型。',
      ),
    ],
    'no-tools': [
      say('has no function calling for this model', '不支持该模型的函数调用'),
      say(
        'Fork with another model, or use ReAct with the option calling set to text.',
        '请创建分叉并改用其他模型，或使用 ReAct 并把 calling 选项设为 text。',
      ),
    ],
    loading: [
      say('is still loading the model', '仍在加载模型'),
      say('Go on when it is ready.', '请等它就绪后再继续。'),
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
