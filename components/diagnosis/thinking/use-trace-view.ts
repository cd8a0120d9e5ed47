import { useSearchParams } from 'next/navigation';
import { z } from 'zod';
import { say, type Phrase } from '@/lib/core';
import {
  GROUP_NAMES,
  GROUPS,
  isCompared,
  TRACE_MEASURES,
  VERDICT_NAMES,
  type ListedTrace,
} from '@/lib/diagnosis/thinking';
import { TRACE_VERDICTS } from '@/lib/thinking';
import { withQuery } from '../queries';

const viewSchema = z.object({
  group: z.enum(GROUPS).optional().catch(undefined),
  verdict: z.enum(TRACE_VERDICTS).optional().catch(undefined),
  by: z
    .enum([...TRACE_MEASURES, 'afterRight', 'first'])
    .optional()
    .catch(undefined),
});

/** Which traces are listed, and the figure that they are sorted by. */
export type TraceListView = z.infer<typeof viewSchema>;

export const LIST_ID = 'traces';

/** The choice lives in the address, so Back from a trace returns to its list. */
export function useTraceView(): [TraceListView, (view: TraceListView) => void] {
  const query = useSearchParams();
  const view = viewSchema.parse({
    ...Object.fromEntries(query),
    group: query.get('ended') ?? undefined,
  });
  const open = ({ group, ...rest }: TraceListView): void => {
    history.replaceState(
      null,
      '',
      withQuery(location.pathname, { tab: 'thinking', ended: group, ...rest }),
    );
    const list = document.getElementById(LIST_ID);
    list?.scrollIntoView({ block: 'start' });
    list?.focus({ preventScroll: true });
  };
  return [view, open];
}

export function isListed(trace: ListedTrace, { group, verdict, by }: TraceListView): boolean {
  if (group && !(isCompared(trace) && trace.group === group)) return false;
  if ((by === 'afterRight' || by === 'first') && !(isCompared(trace) && trace[by])) return false;
  return !verdict || trace.verdict === verdict;
}

/** Nothing when all are listed. */
export function nameOf({ group, verdict, by }: TraceListView): Phrase | undefined {
  if (group) return GROUP_NAMES[group];
  if (verdict) return VERDICT_NAMES[verdict];
  if (by === 'afterRight') return say('With a right answer to stop at', '有正确答案可停');
  return by === 'first' ? say('With an answer to stop at', '有答案可停') : undefined;
}
