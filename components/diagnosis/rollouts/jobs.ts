import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { PRACTICE_MODEL } from '@/lib/core';
import type { RolloutJob, RolloutRequest } from '@/lib/diagnosis/rollouts';
import { useServed, withQuery } from '../queries';

/** A batch, a run, or a run and one of its thoughts or texts. */
export type RolloutSubject = Pick<RolloutRequest, 'batch' | 'run' | 'node' | 'through'>;

export function isRollingOut({ status }: RolloutJob): boolean {
  return status === 'running';
}

export function isSimulated({ estimate }: RolloutJob): boolean {
  return estimate.models.includes(PRACTICE_MODEL);
}

/** The subject's jobs, newest first. When one comes to rest, the diagnosis is read again. */
export function useRolloutJobs({ batch, run, node }: RolloutSubject, enabled = true): RolloutJob[] {
  const client = useQueryClient();
  const path = withQuery('/api/rollouts', { batch, run });
  const { data } = useServed<RolloutJob[]>(path, (jobs) => jobs.some(isRollingOut), enabled);
  // A quick job may never be seen running.
  const atRest = data
    ?.flatMap((job) => (isRollingOut(job) ? [] : [job.id, job.usage.calls]))
    .join();
  const before = useRef(atRest);
  useEffect(() => {
    if (before.current !== undefined && before.current !== atRest) void client.invalidateQueries();
    before.current = atRest;
  }, [atRest, client]);
  return (data ?? []).filter((job) => job.run === (run ?? null) && job.node === node);
}
