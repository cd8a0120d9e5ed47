import { Option, type Command } from 'commander';
import { clip, counted, InputError, validate } from '@/lib/core';
import {
  asFlags,
  listOptionsSchema,
  type Doubt,
  type ListOptions,
  type ListPreview,
} from '@/lib/formats';
import { repeatedFlag } from './spec-flags';
import { table } from './table';

export type ListFlags = Omit<ListOptions, 'map'> & { map?: string[] };

export function withListFlags(command: Command): Command {
  const { delimiter, decimal, answerIs } = listOptionsSchema.shape;
  const among = (flag: string, help: string, values: string[]): Option =>
    new Option(flag, help).choices(values);
  return command
    .option(
      '--map <field=path>',
      'where a field is, such as expected=Key: a column’s name or number, or a dotted path; may be repeated',
      repeatedFlag,
    )
    .option('--header', 'the first row names the columns')
    .option('--no-header', 'the first row is a problem')
    .option('--sheet <name>', 'the sheet to read, by name or number')
    .addOption(among('--delimiter <name>', 'what parts the cells', delimiter.unwrap().options))
    .addOption(among('--decimal <mark>', 'the decimal mark', decimal.unwrap().options))
    .addOption(
      among(
        '--answer-is <kind>',
        'how an answer names a choice, or what a list of answers means',
        answerIs.unwrap().options,
      ),
    );
}

export function listOptionsFrom({ map: pairs = [], ...flags }: ListFlags): ListOptions {
  const map = new Map<string, string[]>();
  for (const pair of pairs) {
    const at = pair.indexOf('=');
    if (at < 1) {
      throw new InputError({
        en: `--map: expected FIELD=PATH, such as expected=Key (got "${pair}").`,
      });
    }
    const field = pair.slice(0, at).trim();
    map.set(field, [...(map.get(field) ?? []), pair.slice(at + 1)]);
  }
  return validate(listOptionsSchema, { ...flags, map: Object.fromEntries(map) });
}

/** Each doubt, with the flags that settle it one way or another. */
export function refusalOver(doubts: Doubt[]): InputError {
  const asked = doubts.map(({ why, replies }) => {
    const ways = replies.map(({ options, label }) => [`  ${asFlags(options)}`, `(${label.en})`]);
    return `${why.en} Give one of:\n${table(ways, true)}`;
  });
  return new InputError({
    en: `${asked.join('\n')}\nNothing was run. --dry-run shows how the list is read.`,
  });
}

export function describePreview(preview: ListPreview): string {
  const { columns, rows, runs, unreadable, notes, checkedBy } = preview;
  const roles = columns.map(({ name, role }, i) => [`${i + 1}`, clip(name, 40), role ?? '(kept)']);
  const read = rows.map(({ line, sent = '', expected, error }) =>
    error
      ? [`${line}`, `Not read: ${error.en}`, '']
      : [`${line}`, clip(sent, 100), clip(expected ?? `(${checkedBy.en.toLowerCase()})`, 40)],
  );
  const unread = unreadable > 0 ? `; ${counted(unreadable, 'row')} cannot be read` : '';
  return [
    table([['Column', 'Name', 'Role'], ...roles], true),
    table([['Line', 'The model is sent', 'Checked against'], ...read], true),
    [
      ...notes.map(({ en }) => en),
      `This would make ${counted(runs, 'run')}${unread}. Nothing was run or stored.`,
    ].join('\n'),
  ].join('\n\n');
}
