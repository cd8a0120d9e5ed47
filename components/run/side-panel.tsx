import { useCallback, useEffect, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { AgentTranscript } from '@/components/agent/steps';
import { Inspector, type InspectorProps } from '@/components/inspector/inspector';
import { Tabs } from '@/components/ui';
import { strategyOf } from '@/lib/client/abilities';
import { onKeys } from '@/lib/client/keys';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { hasSolutions } from '@/lib/client/sample-ends';
import { isAgentRun } from '@/lib/core';
import { Pseudocode } from './pseudocode';
import { Totals } from './totals';

/** The inspector comes forward when a thought is selected, and goes back when none is. */
export function SidePanel(props: InspectorProps): ReactElement {
  const t = useT();
  const selected = useRun((state) => state.selected);
  const hasPseudocode = useRun((state) => strategyOf(state.tree) !== undefined);
  const hasOverview = useRun(({ whole }) => whole.source !== null && hasSolutions(whole));
  const isAgent = useRun(({ whole }) => isAgentRun(whole));
  // Once someone reads in the transcript, it stays in front and follows the selection.
  const [reading, setReading] = useState(false);
  const [rested, setResting] = useState<string>();
  const resting =
    rested ??
    (isAgent ? 'steps' : hasOverview ? 'thought' : hasPseudocode ? 'algorithm' : 'totals');
  const [chosen, setChosen] = useState<{ tab: string; selected: number | null } | null>(null);
  if (chosen && chosen.selected !== selected) setChosen(null);
  const choose = (tab: string): void => {
    setChosen({ tab, selected });
    setReading(tab === 'steps');
    if (tab !== 'thought') setResting(tab);
  };
  // The score's field has the key `r`, but is not there while another tab is in front.
  const front = chosen?.tab ?? (reading ? 'steps' : selected === null ? resting : 'thought');
  const away = selected !== null && front !== 'thought';
  const browse = useCallback(() => setReading(true), []);
  const inspect = useCallback(() => {
    setReading(false);
    setChosen(null);
  }, []);
  useEffect(() => {
    const rescore = (): void => {
      flushSync(inspect);
      document.querySelector<HTMLElement>('[data-edit=rescore]')?.focus();
    };
    return away ? onKeys({ r: rescore }) : undefined;
  }, [away, inspect]);
  const tabs = [
    { id: 'thought', label: t('Thought', '想法'), content: <Inspector {...props} /> },
    isAgent
      ? {
          id: 'steps',
          label: t('Transcript', '对话记录'),
          content: <AgentTranscript onBrowse={browse} onInspect={inspect} />,
        }
      : { id: 'algorithm', label: t('Algorithm', '算法'), content: <Pseudocode /> },
    { id: 'totals', label: t('Totals', '统计'), content: <Totals /> },
  ];
  return (
    <Tabs
      label={t('Details', '详情')}
      className="grow"
      value={front}
      onChange={choose}
      tabs={tabs.map((tab) => ({ ...tab, content: <div className="p-4">{tab.content}</div> }))}
    />
  );
}
