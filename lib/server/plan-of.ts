import { readJson } from './requests';
import type { Call } from './route';
import type { Report } from './tasks/reports';

/** Checks a request for a paid job, and counts its calls, on a worker thread. */
export async function planOf<Name extends 'experimentPlan' | 'gradingPlan' | 'rolloutsPlan'>(
  name: Name,
  { host, request, work }: Call,
): Promise<Report<Name>> {
  const input = { given: await readJson(request), defaultModel: host.defaultModel };
  return host.reports.read(name, input, work);
}
