import { Download, Repeat, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactElement } from 'react';
import { rateInWords } from '@/components/diagnosis/names';
import { BatchRollouts } from '@/components/diagnosis/rollouts/batch-rollouts';
import { FieldsButton } from '@/components/runs/import-log';
import { DeleteBatchDialog } from '@/components/runs/run-dialogs';
import { SmallModelLabel } from '@/components/local-model/small-model-label';
import { NotesInRuns } from '@/components/notes/notes-in-runs';
import { BatchExport } from '@/components/share/batch-export';
import { Badge, buttonClass, IconButton, Notice, SimulatorLabel } from '@/components/ui';
import { useT, type Translate } from '@/lib/client/language';
import { offline } from '@/lib/client/offline';
import { useViewOnly } from '@/lib/client/queries';
import { joinPhrases, say, type BatchView } from '@/lib/core';
import { describeTruths, type Diagnosis } from '@/lib/diagnosis';
import { BatchProgress, UnreadRows } from './batch-progress';

/** The batch's name in small type, and the answer in large. */
export function BatchHeader(props: { batch: BatchView; report?: Diagnosis }): ReactElement {
  const { batch, report } = props;
  const t = useT();
  const router = useRouter();
  const viewOnly = useViewOnly();
  const [deleting, setDeleting] = useState(false);
  const replayed = batch.kind === 'replay';
  return (
    <div className="mb-5 flex flex-col gap-4">
      <div className="flex flex-wrap items-center gap-2">
        <h1 className="min-w-0 grow basis-full text-sm font-medium break-all sm:basis-56 text-muted">
          {batch.name}
        </h1>
        {replayed && (
          <Badge tone="accent" icon={Repeat}>
            {t('Replay', '重放')}
          </Badge>
        )}
        {(batch.simulated || report?.simulated) && <SimulatorLabel />}
        <SmallModelLabel models={batch.models} />
        <FieldsButton batch={batch.id} />
        {!offline && (
          <>
            <BatchExport batch={batch.id} />
            <a
              href={`/api/batches/${batch.id}/results?format=csv`}
              download
              className={buttonClass('secondary', 'sm')}
            >
              <Download aria-hidden className="size-3.5" />
              {t('Results as CSV', '导出结果（CSV）')}
            </a>
          </>
        )}
        {!viewOnly && (
          <IconButton
            size="sm"
            icon={Trash2}
            label={t('Delete the batch', '删除批次')}
            onClick={() => setDeleting(true)}
          />
        )}
      </div>
      <BatchProgress batch={batch} />
      {report && (
        <div>
          <p className="max-w-4xl text-xl leading-snug font-semibold tracking-tight text-pretty sm:text-[1.7rem]">
            {t(report.headline)}
          </p>
          {report.remarks.length > 0 && (
            <p className="mt-2 max-w-4xl font-medium sm:text-lg">
              {t(joinPhrases(...report.remarks))}
            </p>
          )}
          <p className="mt-2 max-w-4xl text-sm text-muted">{groundsOf(report, t)}</p>
        </div>
      )}
      {report && <BatchRollouts batch={batch} report={report} />}
      {batch.warnings.length > 0 && (
        <Notice tone={replayed ? 'accent' : 'warn'}>{t(joinPhrases(...batch.warnings))}</Notice>
      )}
      {batch.unreadable > 0 && <UnreadRows batch={batch} />}
      <NotesInRuns batch={batch.id} />
      {deleting && (
        <DeleteBatchDialog
          batch={batch}
          onClose={() => setDeleting(false)}
          onDeleted={() => router.replace('/evaluators')}
        />
      )}
    </div>
  );
}

/** What the report rests on. For samples the headline has the counts, and this compares them. */
function groundsOf(report: Diagnosis, t: Translate): string {
  const { solveRate, truth, bestOfN, labelled, thinking } = report;
  if (bestOfN?.headline) return t(joinPhrases(...bestOfN.findings));
  const { en, zh } = rateInWords(solveRate);
  const rate = labelled
    ? say(`Problems answered rightly: ${en}.`, `答案正确的题目：${zh}。`)
    : say(`Solved: ${en}.`, `解出：${zh}。`);
  const solved = solveRate.total > 0 ? [rate] : [];
  return t(joinPhrases(...solved, ...(thinking ? [] : describeTruths(truth))));
}
