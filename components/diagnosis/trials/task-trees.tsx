import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactElement } from 'react';
import { ExportButton } from '@/components/export/export-button';
import { FailureMessage, IconButton, Loading, SelectField } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { offline } from '@/lib/client/offline';
import { clip, describePasses } from '@/lib/core';
import type { MergedTask, TrialsReport } from '@/lib/diagnosis/trials';
import { withQuery } from '../queries';
import { Section } from '../section';
import { MergedTree } from './merged-tree';

/** One task's trials as a tree. The choices live in the address, so Back from a trial returns here. */
export function TaskTrees(props: { batch: string; report: TrialsReport }): ReactElement {
  const { tasks, tools } = props.report;
  const t = useT();
  const query = Object.fromEntries(useSearchParams());
  const place = Math.max(
    0,
    tasks.findIndex(({ task }) => task === query.task),
  );
  const choice = {
    task: tasks[place].task,
    by: query.by === 'tool' ? 'tool' : 'call',
    skip: query.skip ?? '',
  };
  const choose = (change: Partial<typeof choice>): void => {
    history.replaceState(null, '', withQuery(location.pathname, { ...query, ...change }));
  };
  const path = `/api/batches/${props.batch}/trials`;
  const { data, error } = useQuery({
    queryKey: ['trials', path, choice, tasks[place]],
    queryFn: () => api.get<MergedTask>(withQuery(path, choice)),
    placeholderData: keepPreviousData,
  });
  const turn = (by: number): object => ({
    disabled: !tasks[place + by],
    'data-repeats': true,
    onClick: () => choose({ task: tasks[place + by].task }),
  });
  return (
    <Section
      title={t('Where do passing and failing trials part?', '通过和失败的试次在哪里分开？')}
      actions={!offline && <ExportButton source={{ url: `${path}/export`, query: choice }} />}
    >
      <div className="mb-4 flex flex-wrap items-end gap-3">
        <div className="flex min-w-0 grow basis-80 items-end gap-1">
          <SelectField
            label={t('Task', '任务')}
            className="grow"
            value={choice.task}
            onChange={(task) => choose({ task })}
            options={tasks.map(({ task, name, input, ...passes }) => ({
              value: task,
              label: [name && clip(name, 30), t(describePasses(passes)), clip(input, 60)]
                .filter(Boolean)
                .join(' · '),
            }))}
          />
          <IconButton icon={ChevronLeft} label={t('Previous task', '上一个任务')} {...turn(-1)} />
          <IconButton icon={ChevronRight} label={t('Next task', '下一个任务')} {...turn(1)} />
        </div>
        {tools.length > 0 && (
          <>
            <SelectField
              label={t('Merge on', '合并依据')}
              value={choice.by}
              onChange={(by) => choose({ by })}
              options={[
                { value: 'call', label: t('Tool and arguments', '工具和参数') },
                { value: 'tool', label: t('Tool alone', '只看工具') },
              ]}
            />
            <SelectField
              label={t('Leave out', '略去')}
              className="w-44"
              value={choice.skip}
              onChange={(skip) => choose({ skip })}
              options={[
                { value: '', label: t('No tool', '不略去') },
                ...tools.map(({ tool }) => ({ value: tool, label: clip(tool, 60) })),
              ]}
            />
          </>
        )}
      </div>
      {error && <FailureMessage error={error} />}
      {data ? (
        <MergedTree key={JSON.stringify(data.branches)} merged={data} />
      ) : (
        !error && <Loading />
      )}
    </Section>
  );
}
