import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The most memory that a living process has held, with all its threads. Linux alone tells it. */
export function peakBytesOf(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024;
}

export function bytesInFolder(folder: string): number {
  return readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}
