import { useState, type ReactElement } from 'react';
import { Button, CapField, Dialog, FactList, Notice } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useModels } from '@/lib/client/queries';
import type { TypedNumber } from '@/lib/client/typed-number';
import { formatCount } from '@/lib/core';
import { runsPerSide, type ComparisonPlan } from '@/lib/course/compare';

const USUAL_LIMIT = 1;

interface ConsentProps {
  plan: ComparisonPlan;
  /** There is no limit in dollars when a model has no price. */
  onAgree(limit?: number): void;
  onClose(): void;
}

/** Says what real models would be asked to do, before any of them is. */
export function ConsentDialog({ plan, onAgree, onClose }: ConsentProps): ReactElement {
  const t = useT();
  const { data } = useModels();
  const [limit, setLimit] = useState<TypedNumber>(USUAL_LIMIT);
  const paying = plan.entrants.filter(({ models }) => models.length > 0);
  const models = [...new Set(paying.flatMap((it) => it.models))];
  const free = models.every((name) => data?.prices[name]?.input === 0 && !data.prices[name].output);
  const unpriced = models.filter((name) => !data?.prices[name]).join(', ');
  const callsPerRound = paying.reduce((sum, { method }) => sum + method.budget!.calls!, 0);
  const cap = typeof limit === 'number' && limit > 0 ? limit : undefined;
  const unlimited = !unpriced && cap === undefined;
  return (
    <Dialog
      title={t('Ask real models?', '要调用真实模型吗？')}
      description={t(
        'These runs go through the server, and are kept under Runs.',
        '这些运行由服务器执行，并保存在“运行”中。',
      )}
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <FactList
          rows={[
            [t('Models', '模型'), models.join(', ')],
            [t('Runs', '运行次数'), formatCount(paying.length * runsPerSide(plan))],
            [t('Calls, at most', '最多调用次数'), formatCount(callsPerRound * runsPerSide(plan))],
          ]}
        />
        {free ? (
          <Notice>
            {t(
              'This costs nothing, but each call may take some seconds.',
              '这不花钱，但每次调用可能需要几秒钟。',
            )}
          </Notice>
        ) : unpriced ? (
          <Notice tone="warn">
            {t(
              `The cost is unknown: ${unpriced} has no price in the config file. Only the calls are limited.`,
              `花费未知：配置文件中没有 ${unpriced} 的价格，因此只能限制调用次数。`,
            )}
          </Notice>
        ) : (
          <CapField
            label={t('Spending limit, in dollars', '花费上限（美元）')}
            help={t(
              'The sides share it equally. One that reaches its share pauses.',
              '各方平分这笔预算，用完自己那份的一方会暂停。',
            )}
            error={unlimited ? t('Give an amount above 0.', '请输入大于 0 的金额。') : undefined}
            placeholder=""
            value={limit}
            onChange={setLimit}
          />
        )}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{t('Cancel', '取消')}</Button>
          <Button
            variant="primary"
            disabled={unlimited}
            onClick={() => {
              onClose();
              onAgree(free || unpriced ? undefined : cap);
            }}
          >
            {t('Ask them', '开始调用')}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
