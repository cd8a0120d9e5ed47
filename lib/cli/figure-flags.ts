import { Option, type Command } from 'commander';
import { clip, InputError, validate } from '@/lib/core';
import { mergingSchema, type Merging } from '@/lib/diagnosis/trials';
import type { Workspace } from '@/lib/engine';
import { figureOptionsSchema, type FigureOptions } from '@/lib/formats';

export type FigureFlags = Partial<Record<keyof FigureOptions | 'task' | 'by' | 'skip', string>>;

const VALUE_NAMES: Record<keyof FigureOptions, string> = {
  columns: 'n',
  direction: 'way',
  subtree: 'id',
  highlight: 'ids',
  fold: 'kinds',
  lines: 'n',
  caption: 'length',
};

/** Adds a flag for each of a figure's options, and those that choose an agent's trials. */
export function figureFlags(command: Command): Command {
  command.optionsGroup('Figures (pdf, png, svg, dot, mermaid):');
  for (const [name, { description }] of Object.entries(figureOptionsSchema.shape)) {
    const option = new Option(
      `--${name} <${VALUE_NAMES[name as keyof FigureOptions]}>`,
      description,
    );
    const isList = name === 'highlight' || name === 'fold';
    command.addOption(isList ? option.argParser(joined) : option);
  }
  return command
    .optionsGroup('An agent’s trials, from a batch:')
    .option(
      '--task <task>',
      'draw the trials of this task, merged into one tree; without it, the tasks are listed',
    )
    .option(
      '--by <what>',
      'merge on the whole call (the default), or on the tool alone: call, tool',
    )
    .option('--skip <tools>', 'tools to leave out, between commas');
}

function joined(value: string, before?: string): string {
  return before === undefined ? value : `${before},${value}`;
}

export function figureOptionsOf(flags: FigureFlags): FigureOptions {
  return validate(figureOptionsSchema, flags);
}

/** Which of a batch's trials to draw, if the id is a batch's. */
export function trialsOf(
  { store }: Workspace,
  id: string,
  { task, by, skip }: FigureFlags,
): { batch: string; task?: string; merging: Merging } | undefined {
  if (store.getBatch(id))
    return { batch: id, task, merging: validate(mergingSchema, { by, skip }) };
  if ((task ?? by ?? skip) === undefined) return undefined;
  const en = `--task, --by and --skip need a batch, and there is no batch "${clip(id, 60)}". "thoughtscope list" shows the batches.`;
  throw new InputError({ en }, 'not_found');
}
