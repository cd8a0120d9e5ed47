import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';
import type { ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import type { WorkState } from '@/lib/client/use-work';
import { describeAmount } from '@/lib/core';
import { Button } from './button';
import { Progress } from './progress';

interface WorkStatusProps {
  work: WorkState;
  /** What is being done, until the work names a stage of its own. */
  label: string;
  className?: string;
}

/** How far long work has come, with Cancel. Only the stage is read aloud, not every count. */
export function WorkStatus({ work, label, className }: WorkStatusProps): ReactElement | null {
  const t = useT();
  const { isWorking, progress, cancel } = work;
  if (!isWorking) return null;
  const stage = progress ? t(progress.stage) : label;
  return (
    <div className={clsx('flex flex-wrap items-center gap-x-3 gap-y-2 text-sm', className)}>
      <p role="status" className="flex min-w-0 items-center gap-2 wrap-anywhere text-muted">
        <LoaderCircle aria-hidden className="size-4 shrink-0 animate-spin" />
        {stage}…
      </p>
      <div className="flex grow items-center justify-end gap-3">
        {progress?.total !== undefined && (
          <Progress label={stage} done={progress.done ?? 0} total={progress.total} />
        )}
        {progress?.done !== undefined && (
          <span className="text-xs whitespace-nowrap text-muted tabular-nums">
            {describeAmount(progress)}
          </span>
        )}
        <Button size="sm" onClick={cancel}>
          {t('Cancel', '取消')}
        </Button>
      </div>
    </div>
  );
}
