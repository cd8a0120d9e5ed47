import { clip, describePasses, inLanguage, InputError, say, type Language } from '@/lib/core';
import { mergedLog, type Merging, type TrialsReport } from '@/lib/diagnosis/trials';
import { exportRun, type Exported, type ExportOptions } from '@/lib/formats/node';
import type { TaskContext } from '@/lib/workers';

const MERGING = say('Merging the trials', '正在合并试次');
const DRAWING = say('Making the file', '正在生成文件');
const NO_TRIALS = say(
  'This batch has no agent’s trials. For a figure, name one of its runs.',
  '这个批次没有智能体的试次。要导出图，请指定其中一次运行。',
);
const TASKS_LISTED = 10;

interface Wanted {
  batch: string;
  /** A batch of one task needs none. */
  task?: string;
  merging: Merging;
  format: string;
  options: ExportOptions;
}

export async function exportTrials(
  { batch, task, merging, format, options }: Wanted,
  { host, onProgress, interruptible }: TaskContext,
): Promise<Exported> {
  onProgress({ stage: MERGING });
  const { analysis } = await host();
  const chosen = task ?? onlyTask((await analysis.diagnose(batch)).trials?.tasks ?? []);
  const log = mergedLog(await analysis.trials(batch, chosen, merging), options.language ?? 'en');
  onProgress({ stage: DRAWING });
  return interruptible(() => exportRun(log, format, options));
}

function onlyTask(tasks: TrialsReport['tasks']): string {
  if (tasks.length === 0) throw new InputError(NO_TRIALS);
  if (tasks.length === 1) return tasks[0].task;
  const listed = (language: Language): string =>
    tasks
      .slice(0, TASKS_LISTED)
      .map(
        (it) =>
          `\n  ${it.task}  ${inLanguage(describePasses(it), language)}  ${clip(it.input, 50)}`,
      )
      .join('') + (tasks.length > TASKS_LISTED ? '\n  …' : '');
  throw new InputError(
    say(
      `task: name one of this batch’s ${tasks.length} tasks.${listed('en')}`,
      `task：请指定这个批次 ${tasks.length} 个任务中的一个。${listed('zh')}`,
    ),
  );
}
