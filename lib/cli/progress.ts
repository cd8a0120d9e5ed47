import { SingleBar } from 'cli-progress';
import { describeAmount, type Work, type WorkProgress } from '@/lib/core';

/** Work that is over sooner shows no bar. */
const QUIET_MS = 700;
const LOG_MS = 5000;
const POLL_MS = 400;
const WIDTH = 24;

/** A line on standard error that is redrawn, or repeated now and then where that is no terminal. */
function startLine(text: () => string, clearOnComplete: boolean): SingleBar {
  const line = new SingleBar({
    format: text,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: LOG_MS,
    clearOnComplete,
  });
  line.start(1, 0);
  return line;
}

function describeProgress(progress: WorkProgress): string {
  const { stage, done, total } = progress;
  if (done === undefined) return `${stage.en}…`;
  if (total === undefined) return `${stage.en}: ${describeAmount(progress)}`;
  const filled = Math.round(WIDTH * (total > 0 ? Math.min(done / total, 1) : 1));
  return `${stage.en} [${'='.repeat(filled).padEnd(WIDTH, '-')}] ${describeAmount(progress)}`;
}

/** Shows a bar while long work lasts. Ctrl-C reaches the work through `withHost`. */
export async function withProgress<T>(act: (work: Work) => Promise<T>): Promise<T> {
  let latest: WorkProgress = { stage: { en: 'Working' } };
  let line: SingleBar | undefined;
  const show = (): void => void (line = startLine(() => describeProgress(latest), true));
  const timer = setTimeout(show, process.stderr.isTTY ? QUIET_MS : LOG_MS);
  try {
    return await act({ onProgress: (progress) => void (latest = progress) });
  } finally {
    clearTimeout(timer);
    line?.stop();
  }
}

/** Shows a bar until a batch or a paid job has `settled`. The last state of the bar stays. */
export async function followJob<Job>(
  jobs: { get(id: string): Job; settled(id: string): Promise<Job> },
  id: string,
  describe: (job: Job) => { title: string; done: number; total: number; note?: string },
): Promise<Job> {
  let latest = jobs.get(id);
  const line = startLine(() => {
    const { title, note, ...counts } = describe(latest);
    return describeProgress({ stage: { en: title }, ...counts }) + (note ? `, ${note}` : '');
  }, false);
  const timer = setInterval(() => (latest = jobs.get(id)), POLL_MS);
  try {
    return (latest = await jobs.settled(id));
  } finally {
    clearInterval(timer);
    line.stop();
  }
}
