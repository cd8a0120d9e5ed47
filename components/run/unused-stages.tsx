import { useMemo, type ReactNode } from 'react';
import { strategyOf } from '@/lib/client/abilities';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { unusedStages } from '@/lib/client/unused-stages';

/** A run may have been started with no form to say this, so its view does too. */
export function UnusedStages(): ReactNode {
  const t = useT();
  const spec = useRun(({ tree }) => tree.spec);
  const strategy = useRun(({ tree }) => strategyOf(tree));
  const unused = useMemo(() => strategy && unusedStages(spec, strategy), [spec, strategy]);
  if (!unused) return null;
  return (
    <p className="border-t border-line bg-surface px-3 py-1.5 text-xs text-warn">{t(unused)}</p>
  );
}
