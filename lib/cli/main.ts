import { Command, CommanderError } from 'commander';
import { isInputError, isPlainError, phraseOf } from '@/lib/core';
import manifest from '@/package.json';
import { COMMAND_GROUPS } from './commands';
import { tell } from './output';

const PROGRAM_FLAGS = ['-h', '--help', '-V', '--version'];
const FIRST_STEPS = `
To begin, with no key:
  thoughtscope                        serves the app, and prints its address
  thoughtscope run game24 "4 5 6 10"  runs a search here
  thoughtscope diagnose FILE          reports on a trace, samples or a log`;

function program(): Command {
  const root = new Command('thoughtscope')
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText('after', FIRST_STEPS)
    .enablePositionalOptions()
    .exitOverride();
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    for (const make of commands) root.addCommand(make().helpGroup(heading));
  }
  root.commandsGroup('Help:').helpCommand(true);
  return root;
}

/** Puts the command's name first. With none, it is `serve`. */
function commandFirst(args: string[]): string[] {
  const [first = '--', folder, name = '--', ...rest] = args;
  if (!first.startsWith('-') || PROGRAM_FLAGS.includes(first)) return args;
  if (first === '--data' && !name.startsWith('-')) return [name, first, folder, ...rest];
  return ['serve', ...args];
}

/** An input such as "-3 5 6 10" is no option, and a space in front tells the parser so. */
function shielded(arg: string): string {
  return /^-(?!-?$|-?[a-z][\w-]*(=|$))/i.test(arg) ? ` ${arg}` : arg;
}

function exitCodeFor(error: unknown): number {
  // Commander has already printed the help, or what was wrong.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const unforeseen = error instanceof Error && !isPlainError(error) && !('syscall' in error);
  tell(`error: ${(unforeseen && error.stack) || phraseOf(error).en}`);
  return isInputError(error) ? 2 : 1;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (error.code !== 'EPIPE') process.exitCode = exitCodeFor(error);
});
// There is nowhere left to report this, and Next would try for ever.
process.stderr.on('error', () => undefined);

try {
  await program().parseAsync(commandFirst(process.argv.slice(2)).map(shielded), { from: 'user' });
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
