import { useMemo, type ReactElement, type ReactNode } from 'react';
import { RolloutSourceContext, type RolloutSource } from '@/components/thinking/chance-source';
import { useViewOnly } from '@/lib/client/queries';
import { useRun } from '@/lib/client/run-context';
import { taskOf } from '@/lib/diagnosis';
import type { RunRollouts } from '@/lib/diagnosis/rollouts';
import { CATALOGUE } from '@/lib/engine/catalogue';
import { hasThinking, type Trace } from '@/lib/thinking';
import { useServed } from '../queries';
import { JobCard } from './job-card';
import { isRollingOut, useRolloutJobs } from './jobs';
import { RolloutForm } from './rollout-form';

/** Gives a trace's chart the server's counts, and the way to make more. */
export function TraceRollouts({ children }: { children: ReactNode }): ReactElement {
  const run = useRun((state) => state.run!.id);
  const spec = useRun((state) => state.whole.spec);
  const isTrace = useRun(({ whole }) => hasThinking(whole));
  const viewOnly = useViewOnly();
  const jobs = useRolloutJobs({ run }, isTrace);
  const running = jobs.some(isRollingOut);
  const path = `/api/runs/${run}/rollouts?replies=false`;
  const counts = useServed<RunRollouts>(path, () => running, isTrace).data?.counts;
  const hasKey = useMemo(
    () => isTrace && taskOf(spec, CATALOGUE)?.oracle !== undefined,
    [isTrace, spec],
  );
  const measuring = running ? 'running' : jobs.some(({ result }) => !result) ? 'paused' : undefined;
  const source = useMemo(
    (): RolloutSource => ({
      counts,
      measuring,
      Measure: hasKey && !viewOnly ? Measure : undefined,
    }),
    [counts, measuring, hasKey, viewOnly],
  );
  return <RolloutSourceContext value={source}>{children}</RolloutSourceContext>;
}

function Measure({ trace }: { trace: Trace }): ReactElement {
  const { id: run, mode } = useRun((state) => state.run)!;
  const thoughts = useRun(({ whole }) => whole.thoughts);
  const jobs = useRolloutJobs({ run });
  // A later text may pass through this one's last sentence, but not through its response.
  const last = trace.sentences.findLast(({ node }) => node < thoughts.length)?.node ?? 0;
  const through = thoughts[last].children.findLast((id) => thoughts[id].final) ?? last;
  return (
    <>
      {jobs.map((job) => (
        <JobCard key={job.id} job={job} />
      ))}
      {jobs.every(({ result }) => result) && (
        <RolloutForm wanted subject={{ run, through }} imported={mode !== 'driven'} />
      )}
    </>
  );
}
