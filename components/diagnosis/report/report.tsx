import type { ReactElement, ReactNode } from 'react';
import { BestOfNReport } from '../selection/best-of-n';
import { Candidates, Noise } from './candidates';
import { Causes } from './causes';
import { Cost } from './cost';
import type { ReportPartProps } from './parts';
import { ScoresPart } from './scores';
import { Survival } from './survival';

interface ReportProps extends ReportPartProps {
  batch: string;
  onTryFix?(): void;
  /** The list of runs, which follows the causes. */
  children: ReactNode;
}

export function Report({ batch, onTryFix, children, ...part }: ReportProps): ReactElement {
  const { bestOfN, simulated, cost } = part.report;
  // Samples are never cut level by level, so what is measured by depth says nothing of them.
  if (bestOfN) {
    return (
      <div className="pt-6">
        <BestOfNReport batch={batch} report={bestOfN} simulated={simulated} />
        {children}
        {cost.total.calls !== null && <Cost cost={cost} />}
      </div>
    );
  }
  // A trace had no evaluator and no levels. What can be said of it has a tab of its own.
  if (part.report.thinking) {
    return (
      <div className="pt-6">
        {children}
        {cost.total.calls !== null && <Cost cost={cost} />}
      </div>
    );
  }
  // Nor did any search make a data set's labelled solutions.
  if (part.report.labelled) {
    return (
      <div className="pt-6">
        {children}
        <Candidates {...part} />
      </div>
    );
  }
  return (
    <div className="pt-6">
      <Causes {...part} onTryFix={onTryFix} />
      {children}
      <ScoresPart {...part} />
      <Survival {...part} />
      <Noise {...part} />
      <Candidates {...part} />
      <Cost cost={part.report.cost} />
    </div>
  );
}
