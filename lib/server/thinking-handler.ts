import { queryInt, readQuery } from './requests';
import type { Call } from './route';
import { momentQuery } from './run-handlers';

export const thinkingQuery = momentQuery.extend({
  node: queryInt.default(0).describe('Where a run has several texts: a thought of the one wanted.'),
});

export function getThinking({
  host,
  params,
  query,
  work,
}: Call<{ id: string }>): Promise<Response> {
  return host.reports.onRun(
    'thinking',
    { run: params.id, ...readQuery(query, thinkingQuery) },
    work,
  );
}
