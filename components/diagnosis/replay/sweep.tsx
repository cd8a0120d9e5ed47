import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Pause, Play } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { Button, CheckField, Notice, Progress } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { phraseOf, type BatchView } from '@/lib/core';
import { verdictOn, type ReplaySettings, type Sweep } from '@/lib/diagnosis';
import { useChange, useServed, withQuery } from '../queries';
import { Section } from '../section';
import { SweepPlot } from './sweep-plot';

interface SweepProps {
  batch: BatchView;
  onReplay?(settings: ReplaySettings): void;
}

/** A sweep calls no model, so up to this many runs it starts by itself when first looked at. */
const SELF_STARTING_RUNS = 200;

export function SweepSection({ batch, onReplay }: SweepProps): ReactElement {
  const t = useT();
  const client = useQueryClient();
  const [byRule, setByRule] = useState(false);
  const path = withQuery(`/api/batches/${batch.id}/sweep`, { finish: byRule ? 'rule' : 'model' });
  const { data: sweep, error } = useServed<Sweep | null>(path, (it) => it?.status === 'running');
  const { mutate: start, error: refusal } = useMutation({
    mutationFn: (where: string) => api.post<Sweep>(where),
    onSuccess: (started, where) => client.setQueryData(['served', where], started),
  });
  const pause = useChange((where: string) => api.delete(where));
  const mayChange = !useViewOnly();
  const owed = sweep === null && mayChange && batch.status !== 'running';
  const selfStarting = batch.runs <= SELF_STARTING_RUNS;
  useEffect(() => {
    if (owed && selfStarting) start(path);
  }, [owed, selfStarting, path, start]);

  const verdict = sweep?.status === 'ended' && verdictOn(sweep.points);
  const failure = error ?? refusal;
  return (
    <Section
      title={t('Is this evaluator worth its cost?', '这个评估器值得它的开销吗？')}
      lead={t(
        'Each point searches the whole batch again on its recorded answers, and calls no model. An evaluator has to beat having none, and can at best match the oracle.',
        '每个点都只用记录下来的回答把整个批次重新搜索一遍，不调用模型。评估器至少要胜过“不用评估器”，最多也只能追平真值评估。',
      )}
    >
      <div className="flex flex-col gap-4">
        {failure && <Notice tone="bad">{t(phraseOf(failure))}</Notice>}
        {batch.status === 'running' && (
          <Notice>
            {t('The sweep starts when the batch has ended.', '批次结束后才会开始扫描。')}
          </Notice>
        )}
        {owed && !selfStarting && (
          <Button variant="primary" icon={Play} className="self-start" onClick={() => start(path)}>
            {t('Start the sweep', '开始扫描')}
          </Button>
        )}
        {sweep === null && !mayChange && (
          <Notice>{t('This sweep has not been made.', '这项扫描还没有做过。')}</Notice>
        )}
        {sweep?.notice && <Notice tone="warn">{t(sweep.notice)}</Notice>}
        {verdict && <p className="max-w-3xl text-base leading-snug font-medium">{t(verdict)}</p>}
        {sweep && sweep.status !== 'ended' && (
          <div className="flex items-center gap-3 text-xs text-muted tabular-nums">
            <Progress
              label={t('Replays done', '已完成的重放')}
              done={sweep.points.length}
              total={sweep.planned}
            />
            {sweep.points.length} / {sweep.planned}
            {sweep.status === 'running' && mayChange && (
              <Button
                size="sm"
                icon={Pause}
                busy={pause.isPending}
                onClick={() => pause.mutate(path)}
              >
                {t('Pause', '暂停')}
              </Button>
            )}
            {sweep.status === 'paused' && mayChange && (
              <Button size="sm" icon={Play} onClick={() => start(path)}>
                {t('Resume', '继续')}
              </Button>
            )}
          </div>
        )}
        {sweep && sweep.points.length > 0 && (
          <SweepPlot sweep={sweep} simulated={batch.simulated} onReplay={onReplay} />
        )}
        {!failure && (
          <CheckField
            label={t(
              'Let the rules make the last move (finish=rule)',
              '最后一步交给规则（finish=rule）',
            )}
            checked={byRule}
            onChange={setByRule}
          />
        )}
      </div>
    </Section>
  );
}
