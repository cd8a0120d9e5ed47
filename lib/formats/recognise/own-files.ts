import { say, specInputSchema } from '@/lib/core';
import { TASKS } from '@/lib/tasks';
import { isExportedPage } from '../import/exported-page';
import type { ImportFile } from '../import/importer';
import { isRecord } from '../text/parse-json';
import type { FileFinding } from './recognised';

const TASK_FILE_FIELDS = ['version', 'title', 'problem', 'stages', 'result', 'prompts', 'checker'];
const FIGURE =
  /^(?:<\?xml[^>]*>\s*)?<svg\b|^(?:(?:\/\/|%%).*\n)*(?:(?:strict )?digraph\b|flowchart [A-Z]{2})/;
const NO_WAY_BACK = say(
  'This is a figure, which does not hold its run. Open the run’s JSON export instead.',
  '这是一幅插图，其中没有运行本身。请改为打开这次运行导出的 JSON。',
);

/** The files that thoughtscope writes or takes, other than JSON logs. */
export function ownFile({ data, text }: ImportFile): FileFinding | undefined {
  if (FIGURE.test(text.trimStart().slice(0, 2000)))
    return { kind: 'unreadable', found: NO_WAY_BACK };
  if (isExportedPage(text)) return { kind: 'log', found: say('An exported page.', '导出的网页。') };
  if (!isRecord(data)) return undefined;
  if (data.format === 'thoughtscope-pins') {
    return { kind: 'pins', found: say('A file of pins.', '一份固定项文件。') };
  }
  if (Array.isArray(data.scenes) && ('question' in data || 'title' in data)) {
    return { kind: 'lesson', found: say('A lesson.', '一节课。') };
  }
  const fields = Object.keys(data);
  if (
    'problem' in data &&
    fields.length > 1 &&
    fields.every((it) => TASK_FILE_FIELDS.includes(it))
  ) {
    const spec = { task: 'custom', input: text };
    return { kind: 'problem', found: say('A saved task.', '一个已保存的任务。'), spec };
  }
  const { task, input } = data;
  const spec = specInputSchema.safeParse(data).data;
  if (!spec || typeof input !== 'string' || !TASKS.some(({ id }) => id === task)) return undefined;
  const found = say('The set-up of a run.', '一份运行设置。');
  return { kind: 'problem', found, spec: { ...spec, input } };
}
