import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { openHost, type Host } from '@/lib/server';
import { tell } from './output';

export interface DataFlags {
  data?: string;
}

/** The shell's codes for a process ended by these signals. */
const SIGNALS = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 };

const PAUSED = 'Stopped. Unfinished runs are paused, and can be resumed.';
const TOO_LATE = 'Stopped, but the step that was under way had already finished.';

/** Every file of the bundle is in one folder. */
const WORKER_SCRIPT = fileURLToPath(new URL('worker.js', import.meta.url));

/** A command with what all of them share. */
export function command(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .option('--data <dir>', 'the data folder (default: THOUGHTSCOPE_DATA, or your usual one)')
    .exitOverride();
}

export function numberFlag(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Expected a number.');
}

/** Opens the data folder for the work. However that ends, Ctrl-C included, runs are left paused. */
export async function withHost(
  { data }: DataFlags,
  work: (host: Host) => void | Promise<void>,
  stopped?: string,
): Promise<void> {
  const host = openHost({ data, workerScript: WORKER_SCRIPT });
  let interrupted: number | undefined;
  const interruption = new Promise<void>((resolve) => {
    for (const [signal, code] of Object.entries(SIGNALS)) {
      // npm passes a terminal's Ctrl-C on, so it comes twice, and both must be caught.
      process.on(signal, () => {
        interrupted ??= code;
        resolve();
      });
    }
  });
  try {
    await Promise.race([work(host), interruption]);
  } finally {
    await host.close();
  }
  if (interrupted === undefined) return;
  const isTooLate = stopped !== undefined && host.workers.finishedWhileClosing;
  tell(`\n${isTooLate ? TOO_LATE : (stopped ?? PAUSED)}`);
  process.exit(interrupted);
}
