import { SingleBar } from 'cli-progress';

const POLL_MS = 400;

interface Jobs<Job> {
  get(id: string): Job;
  settled(id: string): Promise<Job>;
}

/** Shows a progress bar on standard error until a paid job is paused or has ended. */
export async function followJob<Job extends { done: number }>(
  jobs: Jobs<Job>,
  id: string,
  { title, total }: { title: string; total: number },
): Promise<Job> {
  const bar = new SingleBar({
    format: `${title} [{bar}] {value}/{total}`,
    barsize: 24,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: 5000,
  });
  bar.start(total, 0);
  const timer = setInterval(() => bar.update(jobs.get(id).done), POLL_MS);
  try {
    const job = await jobs.settled(id);
    bar.update(job.done);
    return job;
  } finally {
    clearInterval(timer);
    bar.stop();
  }
}
