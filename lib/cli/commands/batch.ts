import { basename } from 'node:path';
import type { Command } from 'commander';
import { choose } from '@/lib/core';
import { CATALOGUE } from '@/lib/engine';
import { batchOf, notesOn, previewOf, readList } from '@/lib/formats/node';
import { batchCsv } from '@/lib/server';
import { reportBatch } from '../batch-progress';
import { command, numberFlag, withHost, type DataFlags } from '../command';
import { readInputFile, writeOutputFile } from '../files';
import {
  describePreview,
  listOptionsFrom,
  refusalOver,
  withListFlags,
  type ListFlags,
} from '../list-flags';
import { print, printJson, tell } from '../output';
import { withProgress } from '../progress';
import { specFromFlags, withSpecFlags, type SpecFlags } from '../spec-flags';

type Flags = DataFlags &
  SpecFlags &
  ListFlags & { json?: boolean; dryRun?: boolean; cost?: number; csv?: string };

const PREVIEWED_ROWS = 10;

export function batchCommand(): Command {
  return withListFlags(withSpecFlags(command('batch', 'Run each row or line of a file')))
    .argument('<task>', 'such as game24')
    .argument(
      '<file>',
      'lines, CSV, TSV, Markdown, JSON, JSON Lines, .xlsx or .gz; "-" for standard input',
    )
    .option('--dry-run', 'show how the file is read, and run nothing')
    .option('--cost <amount>', 'a spending cap for the whole batch', numberFlag)
    .option('--csv <file>', 'also write the results as CSV')
    .option('--json', 'print the results as JSON')
    .action(async (task: string, file: string, flags: Flags) => {
      const spec = { ...specFromFlags(flags), task };
      const name = file === '-' ? task : basename(file);
      const list = await readList(
        readInputFile(file),
        name,
        choose(CATALOGUE.tasks, task, 'task'),
        listOptionsFrom(flags),
      );
      if (flags.dryRun) {
        const preview = await previewOf(
          list,
          flags.json ? Infinity : PREVIEWED_ROWS,
          spec.language,
        );
        await (flags.json ? printJson(preview) : print(describePreview(preview)));
      }
      if (list.doubts.length > 0) throw refusalOver(list.doubts);
      if (flags.dryRun) return;

      for (const note of notesOn(list)) tell(note.en);
      await withHost(flags, async (host) => {
        const request = { name, spec, cost: flags.cost, ...batchOf(list) };
        const { id } = await withProgress((work) => host.batches.createStaged(request, work));
        await reportBatch(host.batches, id, flags);
        if (flags.csv) writeOutputFile(flags.csv, batchCsv(host, id));
      });
    });
}
