import { useEffect, useRef, useState } from 'react';
import type { Plan } from '@/lib/course/compare';
import { Job as Lifecycle, type JobControl } from '@/lib/runner';

/** It is paused by the next start and when the page is left, and stopped by the person. */
export interface Order<Progress> extends JobControl {
  plan: Plan;
  /** Dollars, for all the real models together. */
  limit?: number;
  report(progress: Progress): void;
}

interface JobState<Progress> {
  /** Rises with each start. */
  count: number;
  plan?: Plan;
  progress?: Progress;
  working: boolean;
  stopping?: boolean;
  error?: unknown;
}

export interface Job<Progress> extends JobState<Progress> {
  start(plan: Plan, limit?: number): void;
  stop(): void;
  forgetError(): void;
}

/** Carries out one plan at a time. */
export function useJob<Progress>(work: (order: Order<Progress>) => Promise<void>): Job<Progress> {
  const [state, setState] = useState<JobState<Progress>>({ count: 0, working: false });
  const current = useRef<Lifecycle>(undefined);
  useEffect(() => () => current.current?.pause(), []);

  const start = (plan: Plan, limit?: number): void => {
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
