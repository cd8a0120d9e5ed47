import { Gauge, Upload } from 'lucide-react';
import type { ReactElement } from 'react';
import { CheckField, Disclosure, FileButton, TextField, TypedNumberField } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import type { RunSpec } from '@/lib/core';
import type { GradeQuery, Grading } from '@/lib/diagnosis';
import { JudgeForm } from '../judge/judge-form';
import { useJudge } from '../judge/use-judge';
import { useChange, withQuery } from '../queries';

interface GradeFormProps {
  batch: string;
  spec: RunSpec;
  imported: boolean;
  target: Pick<GradeQuery, 'truth' | 'source'>;
  onStarted(grading: Grading): void;
}

export function GradeForm({
  batch,
  spec,
  imported,
  target,
  onStarted,
}: GradeFormProps): ReactElement {
  const t = useT();
  const judge = useJudge(`grading.${batch}`, spec);
  const { typed, change } = judge;
  const { probe = true, problems, scoresPath = '' } = typed;
  const upload = useChange((file: File) => {
    const map = scoresPath.trim() ? `scores=${scoresPath.trim()}` : undefined;
    return api.post<Grading>(
      withQuery(`/api/batches/${batch}/scores`, { name: file.name, map }),
      file,
    );
  }, onStarted);
  return (
    <>
      <JudgeForm
        label={t('New grading', '新评测')}
        action={{ label: t('Grade it', '开始评测'), icon: Gauge }}
        path="/api/gradings"
        request={{ batch, ...target, probe, problems }}
        {...{ judge, imported, onStarted }}
        beside={
          <TypedNumberField
            label={t('Only this many problems', '只用这么多道题')}
            placeholder={t('All', '全部')}
            step={1}
            value={problems}
            onChange={(count) => change({ problems: count })}
          />
        }
      >
        <CheckField
          label={t('Probe it for biases', '探测它的偏好')}
          help={t(
            'Asks again about some 40 steps: unchanged, padded, and with their rivals in another order.',
            '对约 40 个步骤再问几次：原样、注水，以及调换候选的顺序。',
          )}
          checked={probe}
          onChange={(checked) => change({ probe: checked })}
        />
      </JudgeForm>
      <div className="mt-3 px-1">
        <Disclosure title={t('Or grade scores from a file', '或评测文件中的分数')}>
          <div className="flex max-w-xl flex-col items-start gap-3">
            <p className="text-sm text-muted">
              {t(
                'A reward model’s scores as JSON, JSON Lines or a table: a row for each solution, joined by "id" or else by order.',
                '奖励模型的分数，可以是 JSON、JSON Lines 或表格：每个解答一行，按 id 对应，没有 id 则按顺序。',
              )}
            </p>
            <TextField
              className="w-full"
              label={t('Where a row has its scores', '分数在每行中的位置')}
              placeholder="scores"
              value={scoresPath}
              onChange={(text) => change({ scoresPath: text })}
            />
            <FileButton icon={Upload} busy={upload.isPending} onFile={upload.mutate}>
              {t('Open a file of scores', '打开分数文件')}
            </FileButton>
          </div>
        </Disclosure>
      </div>
    </>
  );
}
