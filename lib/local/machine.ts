import { statfsSync } from 'node:fs';
import { totalmem } from 'node:os';
import { Fault, formatBytes, say } from '@/lib/core';

/** What this machine has room for. */
export interface Machine {
  memory(): number;
  freeDisk(folder: string): number;
}

export const THIS_MACHINE: Machine = {
  // Free memory says little, since a system gives its caches up when asked.
  memory: () => Math.min(totalmem(), process.constrainedMemory() || Infinity),
  freeDisk(folder) {
    const { bavail, bsize } = statfsSync(folder);
    return bavail * bsize;
  },
};

/** The context, the runtime and thoughtscope itself, beside the weights. */
const WORKING_BYTES = 1.2e9;

export function checkMemory(machine: Machine, title: string, modelBytes: number): void {
  if (machine.memory() >= modelBytes + WORKING_BYTES) return;
  const [needs, has] = [modelBytes + WORKING_BYTES, machine.memory()].map(formatBytes);
  throw new Fault(
    say(
      `There is too little memory: ${title} needs about ${needs}, and this machine has ${has}. Choose a smaller model.`,
      `内存不足：${title} 大约需要 ${needs}，而本机只有 ${has}。请选择更小的模型。`,
    ),
  );
}

export function checkDisk(machine: Machine, folder: string, bytes: number): void {
  if (machine.freeDisk(folder) >= bytes) return;
  const [needs, has] = [bytes, machine.freeDisk(folder)].map(formatBytes);
  throw new Fault(
    say(
      `The disk is too full: setting up needs ${needs} in ${folder}, and ${has} is free. Make room, or use another data folder.`,
      `磁盘空间不足：安装需要在 ${folder} 中占用 ${needs}，而可用空间只有 ${has}。请腾出空间，或改用其他数据文件夹。`,
    ),
  );
}

export function isDiskFull(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT', 'EFBIG'].includes((error as NodeJS.ErrnoException)?.code ?? '');
}

export function diskFilled(folder: string): Fault {
  return new Fault(
    say(
      `The disk is full, so what had been fetched into ${folder} was deleted again. Make room, or use another data folder.`,
      `磁盘已满，已下载到 ${folder} 的内容已被删除。请腾出空间，或改用其他数据文件夹。`,
    ),
  );
}
