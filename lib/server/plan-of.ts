import { readJsonBody } from './requests';
import type { Call } from './route';
import type { ComputedReport } from './tasks/reports';

/** Checks a request for a paid job, and counts its calls, on a worker thread. */
export async function planPaidJob<Name extends 'experimentPlan' | 'gradingPlan' | 'rolloutsPlan'>(
  name: Name,
  { host, request, work }: Call,
): Promise<ComputedReport<Name>> {
  const input = { given: await readJsonBody(request), defaultModel: host.defaultModel };
  return host.reports.read(name, input, work);
}
