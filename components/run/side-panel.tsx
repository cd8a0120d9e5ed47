import { useEffect, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { Inspector, type InspectorProps } from '@/components/inspector/inspector';
import { Tabs } from '@/components/ui';
import { strategyOf } from '@/lib/client/abilities';
import { onKeys } from '@/lib/client/keys';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { hasSolutions } from '@/lib/client/sample-ends';
import { Pseudocode } from './pseudocode';
import { Totals } from './totals';

/** The inspector comes forward when a thought is selected, and goes back when none is. */
export function SidePanel(props: InspectorProps): ReactElement {
  const t = useT();
  const selected = useRun((state) => state.selected);
  const hasPseudocode = useRun((state) => strategyOf(state.tree) !== undefined);
  const hasOverview = useRun(({ whole }) => whole.source !== null && hasSolutions(whole));
  const [rested, setResting] = useState<string>();
  const resting = rested ?? (hasOverview ? 'thought' : hasPseudocode ? 'algorithm' : 'totals');
  const [chosen, setChosen] = useState<{ tab: string; selected: number | null } | null>(null);
  if (chosen && chosen.selected !== selected) setChosen(null);
  const choose = (tab: string): void => {
    setChosen({ tab, selected });
    if (tab !== 'thought') setResting(tab);
  };
  // The score's field has the key `r`, but is not there while another tab is in front.
  const away = selected !== null && chosen !== null && chosen.tab !== 'thought';
  useEffect(() => {
    const rescore = (): void => {
      flushSync(() => setChosen(null));
      document.querySelector<HTMLElement>('[data-edit=rescore]')?.focus();
    };
    return away ? onKeys({ r: rescore }) : undefined;
  }, [away]);
  const tabs = [
    { id: 'thought', label: t('Thought', '想法'), content: <Inspector {...props} /> },
    { id: 'algorithm', label: t('Algorithm', '算法'), content: <Pseudocode /> },
    { id: 'totals', label: t('Totals', '统计'), content: <Totals /> },
  ];
  return (
    <Tabs
      label={t('Details', '详情')}
      className="grow"
      value={chosen?.tab ?? (selected === null ? resting : 'thought')}
      onChange={choose}
      tabs={tabs.map((tab) => ({ ...tab, content: <div className="p-4">{tab.content}</div> }))}
    />
  );
}
