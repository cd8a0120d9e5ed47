import type { Command } from 'commander';
import { counted } from '@/lib/core';
import type { Host } from '@/lib/server';
import { command, withHost, type DataFlags } from '../command';
import { importAndTell, mapOption, type MapFlags } from '../file-or-batch';
import { print, printJson } from '../output';

type Flags = DataFlags & MapFlags & { problem?: string; expected?: string; json?: boolean };

export function importCommand(): Command {
  return command(
    'import',
    "Store the runs of a search log, samples, labelled steps, thinking traces, an export, or anyone's own tree",
  )
    .argument('<file>', '"-" for standard input')
    .addOption(mapOption())
    .option('--problem <text>', 'the problem of a trace whose file lacks it, as a text file does')
    .option('--expected <answer>', 'the expected answer to that problem')
    .option('--json', 'print {batch, runs} as JSON')
    .action((file: string, flags: Flags) =>
      withHost(
        flags,
        (host) => importAndPrint(host, file, flags),
        'Stopped. Nothing was imported.',
      ),
    );
}

async function importAndPrint(host: Host, file: string, flags: Flags): Promise<void> {
  const { map, problem, expected } = flags;
  const imported = await importAndTell(host, file, { map, given: { problem, expected } });
  const { batch, runs } = imported;
  if (flags.json) return printJson(imported);
  const next = runs.length === 1 ? `Run: ${runs[0]}` : `See them: thoughtscope list ${batch}`;
  const isTrace = runs.length === 1 && host.workspace.get(runs[0]).strategy === 'thinking';
  const ending = isTrace ? host.workspace.tree(runs[0]).end : undefined;
  const summary = ending ? `\n${ending.why.en}` : '';
  return print(`Imported ${counted(runs.length, 'run')} as batch ${batch}.\n${next}${summary}`);
}
