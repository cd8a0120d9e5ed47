import { Option, type Command } from 'commander';
import { InputError, languageSchema, type Language } from '@/lib/core';
import { EXPORTERS } from '@/lib/formats/node';
import { command, numberFlag, withHost, type DataFlags } from '../command';
import { writeBatch } from '../export-batch';
import { figureFlags, figureOptionsOf, trialsOf, type FigureFlags } from '../figure-flags';
import { writeOutputFile } from '../files';
import { printExactly, tell } from '../output';
import { withProgress } from '../progress';

interface Flags extends DataFlags, FigureFlags {
  format: string;
  out?: string;
  at?: number;
  path?: string;
  language?: Language;
  prompts: boolean;
  view?: string;
}

export function exportCommand(): Command {
  const exporting = command('export', 'Write a run as a figure or data, or a batch as json or html')
    .argument('<run-or-batch>')
    .requiredOption('--format <format>', EXPORTERS.map(({ id }) => id).join(', '))
    .option('--out <file>', 'the file to write (default: standard output)')
    .option('--no-prompts', 'leave out prompts, raw replies and system messages')
    .option('--view <query>', "what a batch's html opens at, as in its page's address: tab=grade")
    .option('--at <seq>', 'the moment to export (default: the last)', numberFlag)
    .addOption(new Option('--path <which>', 'which thoughts').choices(['all', 'winning']))
    .addOption(new Option('--language <code>', 'of the legend').choices(languageSchema.options));
  return figureFlags(exporting).action(
    (id: string, { format, out, at, path, language, data, prompts, view, ...flags }: Flags) =>
      withHost(
        { data },
        async (host) => {
          const { workers, workspace } = host;
          const shared = { language, withoutPrompts: !prompts };
          const isWhole = (flags.task ?? flags.by ?? flags.skip) === undefined;
          if (workspace.store.getBatch(id) && isWhole && ['json', 'html'].includes(format)) {
            return writeBatch(host, { id, format, view, ...shared }, out, { at, path, ...flags });
          }
          if (view !== undefined) throw new InputError({ en: '--view: it is for a batch.' });
          const options = { winningPath: path === 'winning', ...shared, ...figureOptionsOf(flags) };
          const trials = trialsOf(workspace, id, flags);
          const { body, notes } = await withProgress((work) =>
            trials
              ? workers.run('exportTrials', { ...trials, format, options }, work)
              : workers.run('exportRun', { id, at, format, options }, work),
          );
          for (const note of notes) tell(note.en);
          if (out !== undefined) {
            writeOutputFile(out, body);
            return tell(`Wrote ${out}.`);
          }
          if (typeof body !== 'string' && process.stdout.isTTY) {
            throw new InputError({ en: `--out: ${format} is not text. Name a file, or pipe it.` });
          }
          return printExactly(body);
        },
        'Stopped. No file was written.',
      ),
  );
}
