import type { Command, Option } from 'commander';
import { COMMAND_GROUPS } from '@/lib/cli/commands';
import { code, page, plain, table } from './markdown';

/** The introduction covers these. */
const COMMON = ['--data', '--json'];

const INTRODUCTION = `Every command takes \`--help\` and \`--data DIR\` (the [data folder](server.md#the-data-folder)).
Most take \`--json\`. A file of \`-\` is standard input. Results go to standard output, and progress to standard error.`;

const EXIT_CODES = [
  ['0', 'It ran, solved or not'],
  ['1', 'It failed, or paused by itself: a model fault, a spending cap, a full disk'],
  ['2', 'Bad input or usage'],
  ['130', 'Ctrl-C. Unfinished runs are paused, and an unfinished import or export leaves nothing'],
];

function meaning({ description, argChoices }: Option): string {
  const named = argChoices?.every((choice) => description.includes(choice)) ?? true;
  return plain(description) + (named ? '' : `; one of ${argChoices?.map(code).join(', ')}`);
}

/** A flag that means what it does for an earlier command is only named. */
function section(command: Command, name: string, firstUse: Map<string, string>): string[] {
  const rows = command.registeredArguments
    .filter(({ description }) => description)
    .map((it) => [code(it.name().toUpperCase()), plain(it.description)]);
  const shared = new Map<string, string[]>();
  for (const option of command.options) {
    const { hidden, long = '', flags, description } = option;
    if (hidden || COMMON.includes(long)) continue;
    const earlier = firstUse.get(flags + description);
    if (earlier) shared.set(earlier, [...(shared.get(earlier) ?? []), code(long)]);
    else rows.push([code(flags), meaning(option)]);
    firstUse.set(flags + description, earlier ?? name);
  }
  return [
    `## ${name}`,
    plain(command.description()).replace(/\.?$/, '.'),
    rows.length > 0 ? table(['Takes', 'Means'], rows) : '',
    Array.from(
      shared,
      ([other, flags]) => `As for [${other}](#${other.replace(' ', '-')}): ${flags.join(', ')}.`,
    ).join(' '),
    ...command.commands.flatMap((child) => section(child, `${name} ${child.name()}`, firstUse)),
  ];
}

export function commandsPage(): string {
  const firstUse = new Map<string, string>();
  return page(
    '# Commands',
    INTRODUCTION,
    table(['Exit code', 'Means'], EXIT_CODES),
    ...Object.values(COMMAND_GROUPS)
      .flat()
      .map((make) => make())
      .flatMap((it) => section(it, it.name(), firstUse)),
  );
}
