import type { Phrase } from '@/lib/core';
import { STRATEGY_GROUPS } from '@/lib/strategies';
import { TASK_GROUPS } from '@/lib/tasks';

type Groups = { title: Phrase; members: { id: string }[] }[];

function listed(groups: Groups): string {
  const line = ({ title, members }: Groups[number]): string =>
    `  ${title.en.padEnd(16)}${members.map(({ id }) => id).join(', ')}`;
  return groups.map(line).join('\n');
}

/** The end of the help of a command that takes them. */
export function tasksAndStrategies(): string {
  return `\nTasks:\n${listed(TASK_GROUPS)}\n\nStrategies:\n${listed(STRATEGY_GROUPS)}`;
}
