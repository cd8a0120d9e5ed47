import type { WorkProgress } from '@/lib/core';
import type { Call } from './route';

export function getWork({ host, params }: Call<{ id: string }>): { progress: WorkProgress | null } {
  return { progress: host.workBoard.progressOf(params.id) };
}
