import { LoaderCircle } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, Progress } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useLocalChange } from '@/lib/client/local-models';
import { LOCAL_STAGES, type LocalProgress } from '@/lib/core';

export function SetupProgress({
  setup,
}: {
  setup: LocalProgress & { title: string };
}): ReactElement {
  const t = useT();
  const change = useLocalChange();
  const stage = t(LOCAL_STAGES[setup.stage]);
  const percent = setup.share === null ? null : Math.floor(setup.share * 100);
  return (
    <div className="flex flex-col gap-2 text-sm">
      <div className="flex items-center gap-2">
        <LoaderCircle aria-hidden className="size-4 shrink-0 animate-spin text-accent" />
        <p role="status" className="min-w-0 grow wrap-anywhere">
          <span className="font-medium">{setup.title}</span> · {stage}
        </p>
        {percent !== null && <span className="text-muted tabular-nums">{percent}%</span>}
        <Button size="sm" busy={change.isPending} onClick={() => change.mutate('stop')}>
          {t('Stop', '停止')}
        </Button>
      </div>
      {percent !== null && <Progress label={stage} done={percent} total={100} />}
    </div>
  );
}
