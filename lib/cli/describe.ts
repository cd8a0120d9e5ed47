import { counted, type Run, type Usage } from '@/lib/core';

export const SIMULATOR_NOTE =
  'The practice model is a simulator: this says nothing about language models. Try --model.';

export function describeUsage(
  { calls, inputTokens, outputTokens }: Usage,
  cost: number | null,
): string {
  const tokens =
    inputTokens === null || outputTokens === null
      ? 'tokens unknown'
      : `${inputTokens} tokens in, ${outputTokens} out`;
  const money = cost === null ? 'cost unknown' : `cost ${Number(cost.toPrecision(3))}`;
  return `${counted(calls, 'call')}, ${tokens}, ${money}`;
}

export function describeOutcome({ outcome, answer }: Pick<Run, 'outcome' | 'answer'>): string {
  return answer === null ? (outcome ?? 'paused') : `${outcome}: ${answer}`;
}

export function howToResume(id: string, data?: string): string {
  const folder = data === undefined ? '' : ` --data "${data}"`;
  return `To go on: thoughtscope resume ${id}${folder}\nTo change a cap, add --cost, --calls or --tokens.`;
}
