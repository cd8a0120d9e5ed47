import type { Command } from 'commander';
import { counted } from '@/lib/core';
import { command, withHost, type DataFlags } from '../command';
import { importAndTell, mapOption, type MapFlags } from '../file-or-batch';
import { readInputFile } from '../files';
import { print, printJson } from '../output';

export function importCommand(): Command {
  return command(
    'import',
    "Store the runs of a search log, samples, labelled steps, an export, or anyone's own tree",
  )
    .argument('<file>', '"-" for standard input')
    .addOption(mapOption())
    .option('--json', 'print {batch, runs} as JSON')
    .action((file: string, flags: DataFlags & MapFlags & { json?: boolean }) => {
      const bytes = readInputFile(file);
      return withHost(flags, async ({ workspace }) => {
        const imported = await importAndTell(workspace, bytes, file, flags.map);
        const { batch, runs } = imported;
        if (flags.json) return printJson(imported);
        const next = runs.length === 1 ? `Run: ${runs[0]}` : `See them: thoughtscope list ${batch}`;
        return print(`Imported ${counted(runs.length, 'run')} as batch ${batch}.\n${next}`);
      });
    });
}
