import type { Bar } from '@/components/chart';
import type { Translate } from '@/lib/client/language';
import type { Cause, Diagnosis, Rate, Selection } from '@/lib/diagnosis';
import { rateInWords } from '../names';

/** What a bar or a cell opens: thoughts, or the runs that failed for one cause. */
export type Drill = { thoughts: Selection } | { cause: Cause };

/** What each part of the report is given. */
export interface ReportPartProps {
  report: Diagnosis;
  open(drill: Drill): void;
}

export function barFor(label: string, rate: Rate, t: Translate): Bar {
  return {
    key: label,
    label,
    value: rate.value ?? 0,
    text: t(rateInWords(rate)),
    interval: rate.total > 0 ? [rate.low, rate.high] : undefined,
  };
}
