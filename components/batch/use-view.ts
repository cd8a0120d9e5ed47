import { useSearchParams } from 'next/navigation';
import { withQuery } from '@/components/diagnosis/queries';
import type { Drill } from '@/components/diagnosis/report/parts';
import { causeSchema, selectionSchema } from '@/lib/diagnosis';

interface View {
  tab: string;
  drill: Drill | null;
  setTab(tab: string): void;
  setDrill(drill: Drill | null): void;
}

/** The tab and the drill-down live in the address, so Back from a thought returns to its list. */
export function useView(usualTab: string): View {
  const query = Object.fromEntries(useSearchParams());
  const drill = drillIn(query);
  const go = (view: object): void => {
    history.pushState(null, '', withQuery(location.pathname, view).replace(/\?$/, ''));
  };
  return {
    tab: query.tab ?? (drill ? 'report' : usualTab),
    drill,
    setTab: (tab) => go(tab === usualTab ? {} : { tab }),
    setDrill(next) {
      if (next) go('thoughts' in next ? next.thoughts : next);
      else go(usualTab === 'report' ? {} : { tab: 'report' });
    },
  };
}

function drillIn(query: Record<string, string>): Drill | null {
  const cause = causeSchema.safeParse(query.cause).data;
  if (cause) return { cause };
  const thoughts = selectionSchema.safeParse(query).data;
  return thoughts && Object.keys(thoughts).length > 0 ? { thoughts } : null;
}
