import {
  inField,
  InputError,
  isInputError,
  LIMITS,
  say,
  type Phrase,
  type Run,
  type RunLog,
  type SpecInput,
} from '@/lib/core';
import type { PlannedRow } from './batch-view';
import { firstLog, newId, runOf } from './new-run';
import type { Environment } from './resolve-spec';

export interface BatchRow {
  input: string;
  line?: number;
  /** Its id in the sheet that it came from, and its cell in each of that sheet's columns. */
  label?: string;
  cells?: string[];
  /** Why the row could not be read. It gets no run. */
  error?: Phrase;
  /** Laid over the batch's spec. */
  spec?: Partial<SpecInput>;
}

export function checkRowCount(rows: number): void {
  if (rows === 0) throw new InputError(say('There are no rows to run.', '没有可运行的行。'));
  if (rows <= LIMITS.batchRows) return;
  const why = say(
    `A batch holds at most ${LIMITS.batchRows} rows; this one has ${rows}.`,
    `一个批次最多 ${LIMITS.batchRows} 行，这里有 ${rows} 行。`,
  );
  throw new InputError(why, 'too_large');
}

/** Turns a batch's rows into runs, one at a time, and notes what became of each. It stores nothing. */
export class RowPlanner {
  private readonly planned: PlannedRow[] = [];
  private faultOfSpec?: InputError;

  constructor(
    private readonly batch: string,
    private readonly spec: Omit<SpecInput, 'input'>,
    private readonly environment: Environment,
  ) {}

  /** Undefined for a row that cannot be run. */
  runFor(row: BatchRow): { run: Run; log: RunLog } | undefined {
    const { input, line, label, error } = row;
    try {
      if (error)
        inField('input', () => {
          throw new InputError(error);
        });
      const log = firstLog({ ...this.spec, input, ...row.spec }, this.environment);
      const run = runOf(log, { id: newId(), mode: 'driven', batch: this.batch, label });
      this.planned.push({ input, line, label, run: run.id });
      return { run, log };
    } catch (thrown) {
      if (!isInputError(thrown)) throw thrown;
      if (thrown.field !== 'input') this.faultOfSpec ??= thrown;
      this.planned.push({ input, line, label, error: thrown.phrase });
      return undefined;
    }
  }

  /** Throws when no row can run. A fault of the spec is then likelier than one of the first row. */
  finish(): PlannedRow[] {
    const { planned } = this;
    if (planned.every((row) => 'error' in row)) throw this.faultOfSpec ?? noRowRuns(planned[0]);
    return planned;
  }
}

function noRowRuns({ line = 1, error }: Extract<PlannedRow, { error: Phrase }>): InputError {
  return new InputError(
    say(
      `No row can be run. Line ${line}: ${error.en}`,
      `没有一行可以运行。第 ${line} 行：${error.zh ?? error.en}`,
    ),
  );
}
