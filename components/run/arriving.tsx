import type { ReactElement } from 'react';
import { useStore, type StoreApi } from 'zustand';
import { Loading } from '@/components/ui';
import { useT } from '@/lib/client/language';
import type { RunState } from '@/lib/client/run-state';
import { formatCount } from '@/lib/core';

/** Fewer events than this arrive before a count of them could be read. */
const LONG_LOG = 20_000;

/** A long log takes seconds to arrive, so its events are counted as they do. */
export function Arriving({ store }: { store: StoreApi<RunState> }): ReactElement {
  const t = useT();
  const count = useStore(store, ({ head }) => (head > LONG_LOG ? formatCount(head) : undefined));
  return (
    <Loading>{count && <span aria-hidden>{t(`${count} events`, `${count} 个事件`)}</span>}</Loading>
  );
}
