import type { ReactNode } from 'react';
import { Disclosure, FactList, type LabelledValue } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { formatScore, uctOf } from '@/lib/core';
import { WholeCall } from './journal-entry';
import { InspectorSection, type Inspected } from './section';
import { Transcript } from './transcript';

/** The numbers that Monte Carlo tree search selects by. */
export function Simulations({ tree, thought }: Inspected): ReactNode {
  const t = useT();
  const { simulation } = thought;
  if (tree.simulations === 0 && !simulation) return null;
  const { visits, mean, exploration, total } = uctOf(tree, thought);
  const rows: LabelledValue[] = [
    [t('Visits', '访问次数'), visits],
    [
      visits > 0 ? t('Mean reward', '平均回报') : t('First estimate', '初始估计'),
      formatScore(mean),
    ],
  ];
  if (thought.id !== 0) {
    rows.push([t('Exploration term', '探索项'), `+ ${formatScore(exploration)}`]);
    rows.push(['UCT', <strong key="total">{formatScore(total)}</strong>]);
  }
  const latest = t('The latest simulation', '最近一次模拟');
  return (
    <InspectorSection title={t('Simulations', '模拟')}>
      <FactList rows={rows} />
      {simulation && (
        <Disclosure title={latest} aside={formatScore(simulation.reward)}>
          <div className="flex flex-col gap-1.5">
            {simulation.why && <p className="text-muted">{t(simulation.why)}</p>}
            {simulation.rollout.length > 0 && (
              <Transcript label={latest} text={simulation.rollout.join('\n')} />
            )}
            {simulation.calls.map((call) => (
              <WholeCall key={call} call={call} />
            ))}
          </div>
        </Disclosure>
      )}
    </InspectorSection>
  );
}
