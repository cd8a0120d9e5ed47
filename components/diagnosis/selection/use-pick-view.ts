import { useSearchParams } from 'next/navigation';
import { combinationSchema, type Combination } from '@/lib/core';
import { pickQuerySchema, type PickQuery } from '@/lib/diagnosis/selection';
import { withQuery } from '../queries';

interface PickView {
  /** How the plot combines step scores. */
  combine: Combination;
  /** The point whose problems are open. */
  point: PickQuery | null;
  setCombine(combine: Combination): void;
  /** Opening and closing are steps of the history, and a change within the dialog is not. */
  setPoint(point: PickQuery | null): void;
}

/** It lives in the address, so Back from a run returns to its problem's list. */
export function usePickView(usual: Combination): PickView {
  const query = Object.fromEntries(useSearchParams());
  const combine = combinationSchema.safeParse(query.combine).data ?? usual;
  const point = query.way ? (pickQuerySchema.safeParse({ ...query, combine }).data ?? null) : null;
  const go = (view: Partial<PickQuery>, how: 'pushState' | 'replaceState'): void => {
    const brief = { ...view, combine: view.combine === usual ? undefined : view.combine };
    history[how](null, '', withQuery(location.pathname, brief).replace(/\?$/, ''));
  };
  return {
    combine,
    point,
    setCombine: (by) => go({ combine: by }, 'replaceState'),
    setPoint: (next) => go(next ?? { combine }, point && next ? 'replaceState' : 'pushState'),
  };
}
