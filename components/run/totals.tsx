import type { ReactElement } from 'react';
import { Disclosure, FactList, Heading, Notice, type LabelledValue } from '@/components/ui';
import { Transcript } from '@/components/inspector/transcript';
import { countThoughts, formatCost, formatDuration } from '@/lib/client/figures';
import { useT } from '@/lib/client/language';
import { useRun, useTree } from '@/lib/client/run-context';
import { catalogueTitle } from '@/lib/client/method-names';
import { modelName, roleName } from '@/lib/client/run-names';
import { describeSpending, spendingAt, spendingOf } from '@/lib/client/spending';
import { formatCount, recordedDuration } from '@/lib/core';
import { formatName } from '@/lib/formats/format-names';
import { UNKNOWN } from '@/lib/formats/unknown';

/** The totals in one line. */
export function TotalsLine(): ReactElement {
  const t = useT();
  const tree = useTree();
  const { length } = tree.thoughts;
  const run = useRun((state) => state.run)!;
  return (
    <p className="min-w-36 text-right text-xs leading-tight whitespace-nowrap text-muted tabular-nums">
      <span className="block font-medium text-ink">{t(countThoughts(length))}</span>
      {t(describeSpending(spendingAt(tree, run)))}
    </p>
  );
}

/** What the run had used by the moment shown, and how it was set up. */
export function Totals(): ReactElement {
  const t = useT();
  const tree = useTree();
  const run = useRun((state) => state.run)!;
  const { spec, spend, source, thoughts, workMs } = tree;
  const { calls, inputTokens, outputTokens, cost } = spendingAt(tree, run);
  const duration = run.mode === 'driven' ? workMs : recordedDuration(tree);
  const unknown = t('unknown', '未知');
  const count = (value: number | null): string => (value === null ? unknown : formatCount(value));
  const figures: LabelledValue[] = [
    [t('Thoughts', '想法'), formatCount(thoughts.length)],
    [t('Calls', '调用'), count(calls)],
    [t('Tokens in', '输入词元'), count(inputTokens)],
    [t('Tokens out', '输出词元'), count(outputTokens)],
    [t('Cost', '花费'), cost === null ? unknown : formatCost(cost)],
    [t('Time at work', '工作用时'), duration === null ? unknown : formatDuration(duration)],
  ];
  const shares = Object.entries(spend.byRole).map(([role, tally]): LabelledValue => {
    return [t(roleName(role)), t(describeSpending(spendingOf(tally)))];
  });
  if (spend.saved.calls > 0) {
    shares.push([
      t('Saved by the cache', '缓存省下'),
      t(describeSpending(spendingOf(spend.saved))),
    ]);
  }
  const setup: LabelledValue[] = [
    [t('Model', '模型'), spec.model === UNKNOWN ? unknown : t(modelName(spec.model))],
    [
      t('Strategy', '策略'),
      spec.strategy === UNKNOWN ? unknown : t(catalogueTitle('strategies', spec.strategy)),
    ],
    [t('Evaluator', '评估器'), t(catalogueTitle('evaluators', spec.evaluator.kind))],
    source
      ? [t('Imported from', '导入格式'), t(formatName(source.format))]
      : [t('Seed', '随机种子'), spec.seed],
  ];
  return (
    <div className="flex flex-col gap-5">
      <dl className="grid grid-cols-3 gap-x-3 gap-y-3">
        {figures.map(([label, value]) => (
          <div key={label}>
            <dt className="text-xs text-muted">{label}</dt>
            <dd className="font-semibold tracking-tight tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      {shares.length > 0 && (
        <section className="flex flex-col gap-2">
          <Heading>{t('By role', '按角色')}</Heading>
          <FactList rows={shares} />
        </section>
      )}
      {[...(source?.notes ?? []), ...run.notes].map((note) => (
        <Notice key={note.en}>{t(note)}</Notice>
      ))}
      <section className="flex flex-col gap-2">
        <Heading>{t('Set-up', '运行设置')}</Heading>
        <FactList rows={setup} />
        <Disclosure title={t('The whole spec', '完整配置')}>
          <Transcript
            label={t('The whole spec', '完整配置')}
            text={JSON.stringify(spec, null, 2)}
          />
        </Disclosure>
      </section>
    </div>
  );
}
