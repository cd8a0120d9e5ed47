import { recognise } from '@/lib/formats/recognise';
import type { Recognised } from '@/lib/formats/recognise/recognised';
import type { TaskContext } from '@/lib/workers';

export function recogniseFile(
  { head, isWhole }: { head: Uint8Array; isWhole: boolean },
  { interruptible }: TaskContext,
): Promise<Recognised> {
  return interruptible(() => recognise(head, isWhole));
}
