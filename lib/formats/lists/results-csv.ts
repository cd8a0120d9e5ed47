import type { BatchResults, Run } from '@/lib/core';
import { writeCsv, type CsvCell } from '../text/write-csv';

const HEADER = [
  ...['input', 'outcome', 'answer', 'calls', 'input_tokens', 'output_tokens', 'cost'],
  ...['model', 'simulated', 'run', 'note', 'verdict', 'expected', 'compared'],
];
const VERDICTS = { same: 'right', different: 'wrong', unknown: 'cannot tell' };

/** A line for each row: what became of it, and then the sheet's own columns. */
export function resultsCsv({ results, columns = [] }: BatchResults, runs: Run[]): string {
  const byId = new Map(runs.map((run) => [run.id, run]));
  const rows = results.map((result) => {
    const own: Record<string, CsvCell> =
      'error' in result
        ? { input: result.input, note: result.error }
        : cellsOf(byId.get(result.run)!, result.input);
    return [...HEADER.map((name) => own[name]), ...columns.map((name) => result.cells?.[name])];
  });
  // Many programs tell columns apart without regard to case.
  const unlike = (name: string): string =>
    HEADER.includes(name.toLowerCase()) ? `sheet_${name}` : name;
  return writeCsv([[...HEADER, ...columns.map(unlike)], ...rows]);
}

function cellsOf(run: Run, input: string): Record<string, CsvCell> {
  const { outcome, usage, cost, model, simulated, check } = run;
  return {
    // A question that came with its answer was handed to the task as JSON.
    input: input.startsWith('{') ? run.input : input,
    outcome,
    answer: run.answer ?? check?.given,
    calls: usage.calls,
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    // Without the noise that adding prices leaves in the last digits.
    cost: cost && Number(cost.toPrecision(12)),
    model,
    simulated,
    run: run.id,
    note: run.notice,
    verdict: check && VERDICTS[check.verdict],
    expected: check?.expected,
    compared: check?.how.en,
  };
}
