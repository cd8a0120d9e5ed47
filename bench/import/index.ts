import type { BenchRow } from '../row';
import { largeLogRows } from './large-log';
import { refusalRows } from './refusals';

export async function importRows(): Promise<BenchRow[]> {
  return [...(await largeLogRows()), ...(await refusalRows())];
}
