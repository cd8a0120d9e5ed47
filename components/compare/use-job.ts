import { useEffect, useRef, useState } from 'react';
import type { ComparisonPlan } from '@/lib/course/compare';
import { Job as Lifecycle, type JobControl } from '@/lib/runner';

/** It is paused by the next start and when the page is left, and stopped by the person. */
export interface CompareOrder<Progress> extends JobControl {
  plan: ComparisonPlan;
  /** Dollars, for all the real models together. */
  limit?: number;
  report(progress: Progress): void;
}

interface JobState<Progress> {
  /** Rises with each start. */
  count: number;
  plan?: ComparisonPlan;
  progress?: Progress;
  working: boolean;
  stopping?: boolean;
  error?: unknown;
}

export interface CompareJob<Progress> extends JobState<Progress> {
  start(plan: ComparisonPlan, limit?: number): void;
  stop(): void;
  forgetError(): void;
}

/** Carries out one plan at a time. */
export function useJob<Progress>(
  work: (order: CompareOrder<Progress>) => Promise<void>,
): CompareJob<Progress> {
  const [state, setState] = useState<JobState<Progress>>({ count: 0, working: false });
  const current = useRef<Lifecycle>(undefined);
  useEffect(() => () => current.current?.pause(), []);

  const start = (plan: ComparisonPlan, limit?: number): void => {
    const update = (changes: Partial<JobState<Progress>>): void => {
      if (current.current === own) setState((was) => ({ ...was, ...changes }));
    };
    const own = new Lifecycle(
      (control) => work({ plan, limit, ...control, report: (progress) => update({ progress }) }),
      (error) => update({ working: false, error }),
    );
    current.current?.pause();
    current.current = own;
    setState(({ count }) => ({ count: count + 1, plan, working: true }));
    own.resume();
  };
  return {
    ...state,
    start,
    stop() {
      current.current?.stop();
      setState((was) => ({ ...was, stopping: true }));
    },
    forgetError: () => setState((was) => ({ ...was, error: undefined })),
  };
}
