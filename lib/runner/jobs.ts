import { InputError, phraseOf, say, type Phrase, type Store } from '@/lib/core';
import { Job, type JobStatus, type JobControl } from './job';

const ELSEWHERE = say(
  'Another thoughtscope process is working on this. Wait for it, or stop it there.',
  '另一个 thoughtscope 进程正在处理这一项。请等待，或在那里停止它。',
);

/** A store's jobs, by id. A lease tells other processes that one is under way. */
export class Jobs {
  private readonly atWork = new Map<string, Job>();
  private readonly failures = new Map<string, Phrase>();

  constructor(private readonly store: Store) {}

  /** Does nothing if the job is running already. */
  resume(id: string, work: (control: JobControl) => Promise<void>): void {
    const job = this.atWork.get(id) ?? this.open(id, work);
    if (job.status !== 'running') job.resume();
  }

  pause(id: string): void {
    this.refuseIfElsewhere(id);
    this.atWork.get(id)?.pause();
  }

  stop(id: string): void {
    this.refuseIfElsewhere(id);
    this.atWork.get(id)?.stop();
  }

  status(id: string): JobStatus {
    return this.atWork.get(id)?.status ?? (this.store.isClaimed(id) ? 'running' : 'paused');
  }

  /** What the work threw when it last ran here, such as that the disk is full. */
  failure(id: string): Phrase | undefined {
    return this.failures.get(id);
  }

  async settled(id: string): Promise<void> {
    await this.atWork.get(id)?.settled();
  }

  refuseIfElsewhere(id: string): void {
    if (this.atWork.has(id) || !this.store.isClaimed(id)) return;
    throw new InputError(ELSEWHERE, 'conflict');
  }

  async close(): Promise<void> {
    const jobs = [...this.atWork.values()];
    for (const job of jobs) job.stop();
    await Promise.all(jobs.map((job) => job.settled()));
  }

  private open(id: string, work: (control: JobControl) => Promise<void>): Job {
    if (!this.store.claim(id)) throw new InputError(ELSEWHERE, 'conflict');
    const job = new Job(work, (failure) => {
      this.atWork.delete(id);
      if (failure) this.failures.set(id, phraseOf(failure));
      try {
        this.store.release(id);
      } catch {
        // A lease that a full disk will not let go ends with the process.
      }
    });
    this.failures.delete(id);
    this.atWork.set(id, job);
    return job;
  }
}
