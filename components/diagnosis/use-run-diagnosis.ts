import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import { useMemo, useState } from 'react';
import type { CanvasOverlay } from '@/components/canvas/props';
import { toastError } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useRun, useSession } from '@/lib/client/run-context';
import type { Label, RunDiagnosis, Truth } from '@/lib/diagnosis';
import { VIABLE } from './names';
import { sendLabel } from './queries';

const LIVE_REFRESH_MS = 1000;

export interface RunDiagnosisState {
  /** Set while the truth is shown, once it has arrived. */
  diagnosis?: RunDiagnosis;
  overlay?: CanvasOverlay;
  shown: boolean;
  show(shown: boolean): void;
  /** Shows the truth, and goes to the moment when the run was lost. */
  findLoss(): void;
  label(node: number, label: Label | null, about: keyof Truth): void;
}

/** The truth about the run on the page. Nothing is worked out until someone asks. */
export function useRunDiagnosis(shownAtFirst = false): RunDiagnosisState {
  const session = useSession();
  const client = useQueryClient();
  const { id, status } = useRun((state) => state.run)!;
  const head = useRun((state) => state.head);
  const selected = useRun((state) => state.selected);
  const linked = useSearchParams().has('truth');
  const [shown, show] = useState(linked || shownAtFirst);
  const query = {
    queryKey: ['run-diagnosis', id, status === 'running' ? 'live' : head],
    queryFn: () => api.get<RunDiagnosis>(`/api/runs/${id}/diagnosis`),
  };
  const { data } = useQuery({
    ...query,
    enabled: shown,
    refetchInterval: status === 'running' && LIVE_REFRESH_MS,
    placeholderData: (earlier, from) => (from?.queryKey[1] === id ? earlier : undefined),
  });
  const diagnosis = shown ? data : undefined;
  const lostAt = diagnosis?.finding.is === 'lost' ? diagnosis.finding.seq : undefined;
  const atTheLoss = useRun((state) => state.at === lostAt);
  const overlay = useMemo((): CanvasOverlay | undefined => {
    if (!diagnosis) return undefined;
    const { truths, finding } = diagnosis;
    const loss = finding.is === 'lost' && selected === finding.node ? finding : undefined;
    return {
      notes: { get: (node) => ({ viable: VIABLE[truths[node]] }) },
      highlighted: loss && [loss.node],
      cited: atTheLoss ? loss?.cited : undefined,
    };
  }, [diagnosis, selected, atTheLoss]);

  const jump = ({ finding }: RunDiagnosis): void => {
    show(true);
    if (finding.is === 'unknown' && finding.unsettled?.length) session.select(finding.unsettled[0]);
    if (finding.is !== 'lost') return;
    session.seek(finding.seq);
    session.select(finding.node);
  };
  return {
    ...{ diagnosis, overlay, shown, show },
    findLoss: () => void client.fetchQuery(query).then(jump, toastError),
    label(node, label, about) {
      sendLabel(id, node, label, about).then(
        (it) => client.setQueryData(query.queryKey, it),
        toastError,
      );
    },
  };
}
