import Link from 'next/link';
import type { ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { useRun, useTree } from '@/lib/client/run-context';
import { improvementOf } from '@/lib/diagnosis/improve/improvement';
import { JudgeDownloads } from './judge-downloads';

/** Above the canvas of a search for a better judge: how to read it, and what it found. */
export function ImproveBar(): ReactElement {
  const t = useT();
  const run = useRun((state) => state.run)!;
  const improvement = improvementOf(run, useTree());
  const { batch, caution } = improvement;
  return (
    <section
      aria-label={t('Improving a judge', '改进评判器')}
      className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1.5 border-b border-line bg-surface px-3 py-2 text-sm"
    >
      <p className="min-w-0 grow basis-72 text-muted">
        {t(
          'Each card is a judge, scored by balanced accuracy on the training problems. ',
          '每张卡片是一个评判器，分数是它在训练题目上的平衡准确率。',
        )}
        {caution && `${t(caution)} `}
        {run.mode === 'driven' && (
          <Link
            prefetch={false}
            href={`/batches/${batch}?tab=improve`}
            className="underline decoration-line-strong underline-offset-2 hover:text-accent"
          >
            {t('See the batch', '查看批次')}
          </Link>
        )}
      </p>
      <JudgeDownloads {...improvement} />
    </section>
  );
}
