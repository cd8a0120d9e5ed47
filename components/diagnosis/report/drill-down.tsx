import { useState, type ReactElement } from 'react';
import { Dialog, ShowMore } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { formatScore, say } from '@/lib/core';
import {
  CAUSES,
  type Cause,
  type Diagnosis,
  type ListedCandidate,
  type Selection,
} from '@/lib/diagnosis';
import { Awaiting } from '../long-query';
import { selectionName } from '../names';
import { useListing } from '../queries';
import { ThoughtList } from '../thought-list';
import { useOutcomes } from '../use-outcomes';
import { FailureList } from './causes';
import type { Drill } from './parts';

interface DrillDownProps {
  batch: string;
  report: Diagnosis;
  drill: Drill;
  onClose(): void;
}

/** What is behind a bar or a cell of the report. */
export function DrillDown({ batch, report, drill, onClose }: DrillDownProps): ReactElement {
  const t = useT();
  const words = 'cause' in drill ? CAUSES[drill.cause] : undefined;
  return (
    <Dialog
      wide
      title={'cause' in drill ? t(CAUSES[drill.cause].title) : selectionName(drill.thoughts, t)}
      description={
        words ? t(words.advice) : t('Each opens on the canvas.', '点击即可在画布上打开。')
      }
      onClose={onClose}
    >
      <div className="-mx-2 max-h-[68dvh] overflow-y-auto">
        {'cause' in drill ? (
          <Failures batch={batch} report={report} cause={drill.cause} />
        ) : (
          <Thoughts batch={batch} selection={drill.thoughts} />
        )}
      </div>
    </Dialog>
  );
}

const FAILURES_AT_FIRST = 200;

function Failures(props: { batch: string; report: Diagnosis; cause: Cause }): ReactElement {
  const { batch, report, cause } = props;
  const [limit, setLimit] = useState(FAILURES_AT_FIRST);
  const query = useOutcomes(batch, report, { cause, limit });
  if (!query.data) return <Awaiting query={query} />;
  const { runs, total } = query.data;
  return (
    <>
      <FailureList failures={runs.flatMap(({ failure }) => failure ?? [])} />
      <ShowMore left={total - limit} onClick={() => setLimit(limit * 3)} />
    </>
  );
}

const FATE_NAMES = {
  kept: say('kept', '保留'),
  cut: say('pruned', '被剪'),
  tie: say('lost a tie', '平分落选'),
  aside: say('set aside', '未参与'),
};

function Thoughts({ batch, selection }: { batch: string; selection: Selection }): ReactElement {
  const t = useT();
  return (
    <ThoughtList
      list={useListing<ListedCandidate>(`/api/batches/${batch}/thoughts`, selection)}
      canPin={({ truth, fate, repeat, isAnswer }) =>
        truth !== 'junk' && truth !== 'illegal' && fate !== 'aside' && !repeat && !isAnswer
      }
      detail={({ score, fate }) => (
        <span className="text-xs text-muted tabular-nums sm:w-28 sm:text-right">
          {formatScore(score)} · {t(FATE_NAMES[fate])}
        </span>
      )}
    />
  );
}
