import { say } from '@/lib/core';
import { exportRun, type Exported, type ExportOptions } from '@/lib/formats/node';
import type { TaskContext } from '@/lib/workers';

const READING = say('Reading the run', '正在读取运行');
const DRAWING = say('Making the file', '正在生成文件');

export async function exportStoredRun(
  { id, at, format, options }: { id: string; at?: number; format: string; options: ExportOptions },
  { host, onProgress, interruptible }: TaskContext,
): Promise<Exported> {
  onProgress({ stage: READING });
  const log = (await host()).workspace.log(id, at);
  onProgress({ stage: DRAWING });
  return interruptible(() => exportRun(log, format, options));
}
