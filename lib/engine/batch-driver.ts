import { isInputError } from '@/lib/core';
import { yieldToEventLoop, type JobControl } from '@/lib/runner';
import type { Workspace } from './workspace';

/** One run's fault may be its own, such as a prompt too long. This many in a row are everyone's. */
const FAULTS_IN_A_ROW = 3;

/** Plays a batch's unfinished runs, `width` at a time, until they are done or it is paused. */
export async function playBatch(
  workspace: Workspace,
  runs: string[],
  width: number,
  { paused, stopped }: JobControl,
): Promise<void> {
  const playing = new Set<string>();
  const failures: unknown[] = [];
  let faults = 0;
  let halted = false;

  const halt = (): void => {
    halted = true;
    for (const id of playing) {
      try {
        workspace.command(id, { type: 'pause' });
      } catch (error) {
        if (!isInputError(error)) failures.push(error);
      }
    }
  };
  const interrupt = (): void => playing.forEach((id) => workspace.interrupt(id));

  const play = async (id: string): Promise<void> => {
    try {
      // Resuming would reopen a run that a person has stopped since the batch was resumed.
      if (workspace.get(id).status === 'ended') return;
      workspace.command(id, { type: 'resume' });
      playing.add(id);
      const { status, notice, heldBy } = await workspace.settled(id);
      if (heldBy) faults = Infinity;
      else faults = status === 'paused' && notice !== null ? faults + 1 : 0;
    } catch (error) {
      // A run that was deleted meanwhile, or that another process holds, is passed over.
      if (!isInputError(error)) failures.push(error);
    } finally {
      playing.delete(id);
    }
    if (!halted && (failures.length > 0 || faults >= FAULTS_IN_A_ROW)) halt();
  };

  paused.addEventListener('abort', halt);
  stopped.addEventListener('abort', interrupt);
  const queue = runs.values();
  const worker = async (): Promise<void> => {
    for (const id of queue) {
      // Starting a run takes a while, and all the workers would otherwise do so in one turn.
      for (let turn; (turn = yieldToEventLoop());) await turn;
      if (halted) return;
      await play(id);
    }
  };
  await Promise.all(Array.from({ length: width }, worker));
  if (failures.length > 0) throw failures[0];
}
