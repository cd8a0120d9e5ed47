import { Download, Repeat, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactElement } from 'react';
import { rateInWords } from '@/components/diagnosis/names';
import { BatchRollouts } from '@/components/diagnosis/rollouts/batch-rollouts';
import { FieldsButton } from '@/components/runs/import-log';
import { DeleteBatchDialog } from '@/components/runs/run-dialogs';
import { SmallModelLabel } from '@/components/local-model/small-model-label';
import { Badge, buttonClass, IconButton, Notice, SimulatorLabel } from '@/components/ui';
import { useT, type Translate } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { formatCount, joinPhrases, type BatchView } from '@/lib/core';
import { type Diagnosis } from '@/lib/diagnosis';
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
        {batch.simulated && <SimulatorLabel />}
        <SmallModelLabel models={batch.models} />
        <FieldsButton batch={batch.id} />
        <a
          href={`/api/batches/${batch.id}/results?format=csv`}
          download
          className={buttonClass('secondary', 'sm')}
        >
          <Download aria-hidden className="size-3.5" />
          {t('Results as CSV', '导出结果（CSV）')}
        </a>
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
          <p className="mt-2 text-sm text-muted">{groundsOf(report, t)}</p>
        </div>
      )}
      {report && <BatchRollouts batch={batch} report={report} />}
      {batch.warnings.length > 0 && (
        <Notice tone={replayed ? 'accent' : 'warn'}>{t(joinPhrases(...batch.warnings))}</Notice>
      )}
      {batch.unreadable > 0 && <UnreadRows batch={batch} />}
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

/** What the report rests on. */
function groundsOf(diagnosis: Diagnosis, t: Translate): string {
  const { solveRate, undecided, truth, undiagnosed, failures } = diagnosis;
  const solved = rateInWords(solveRate);
  const [byTask, labelled, unknown] = [truth.byTask, truth.labelled, truth.unknown].map(
    formatCount,
  );
  const unclear = undiagnosed.unknown + undiagnosed.unchecked;
  const grounds = [
    solveRate.total + undecided > undiagnosed.unchecked &&
      t(`Solved: ${solved.en}.`, `解出：${solved.zh}。`),
    truth.byTask > 0 &&
      t(
        `The task’s own rules judged ${byTask} ${truth.byTask === 1 ? 'candidate' : 'candidates'}.`,
        `任务规则判定了 ${byTask} 个候选。`,
      ),
    truth.labelled + truth.unknown > 0 &&
      t(
        `Labelled by a person: ${labelled}. Of unknown truth: ${unknown}.`,
        `人工标注 ${labelled} 个，真值未知 ${unknown} 个。`,
      ),
    failures.length > 0 &&
      unclear > 0 &&
      t(
        `Runs that need labels to be diagnosed: ${unclear}.`,
        `还有 ${unclear} 次运行需要标注后才能诊断。`,
      ),
  ];
  return grounds.filter(Boolean).join(' ');
}
