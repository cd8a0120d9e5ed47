'use client';

import { Loading, onDemand } from '@/components/ui';

/** The page of a run's address, which must bring none of its code before the first paint. */
export const RunWorkbench = onDemand<object>(
  async () => (await import('@/components/workbench/workbench')).Workbench,
  <Loading />,
);

/** The first screen has no use for this until a run is started. */
export const RunPageOnDemand = onDemand(
  async () => (await import('@/components/run-page/run-page')).RunPage,
  <Loading />,
);
