import type { ReactElement } from 'react';
import { formatCost } from '@/lib/client/figures';
import { useT } from '@/lib/client/language';
import { counted, formatCount, formatShort } from '@/lib/core';
import type { Estimate } from '@/lib/diagnosis';

/** What a judge would ask and cost, in a sentence. */
export function Price(estimate: Estimate): ReactElement {
  const t = useT();
  const { runs, cost } = estimate;
  const [thoughts, calls, samples] = [estimate.thoughts, estimate.calls, estimate.samples].map(
    (it) => formatCount(it),
  );
  const tokens = formatShort(estimate.inputTokens + estimate.outputTokens);
  const money =
    cost === null
      ? t('cost unknown, as the model has no price set', '模型未设置价格，花费未知')
      : cost === 0
        ? t('free', '免费')
        : t(`about ${formatCost(cost)}`, `约 ${formatCost(cost)}`);
  return (
    <>
      <strong className="font-medium text-ink">
        {t(
          `${calls} ${estimate.calls === 1 ? 'call' : 'calls'}, ${money}.`,
          `${calls} 次调用，${money}。`,
        )}
      </strong>{' '}
      {t(
        `${thoughts} ${estimate.thoughts === 1 ? 'thought' : 'thoughts'} in ${counted(runs, 'run')}`,
        `${runs} 次运行中的 ${thoughts} 个想法`,
      )}
      {estimate.calls > 0 && t(`, about ${tokens} tokens`, `，约 ${tokens} 个词元`)}
      {t('.', '。')}
      {estimate.samples > estimate.calls &&
        t(
          ` A server that gives one sample a request takes ${samples} calls.`,
          `若服务器每次请求只给一个采样，则需要 ${samples} 次调用。`,
        )}
    </>
  );
}
