import { useCallback, useEffect, useRef, useState } from 'react';
import { Cancelled, type Work, type WorkProgress } from '@/lib/core';

export interface WorkState {
  isWorking: boolean;
  progress?: WorkProgress;
  cancel(): void;
}

export interface WorkControl extends WorkState {
  /** Throws `Cancelled` after Cancel, another `run`, or the end of the component. */
  run<T>(act: (work: Work) => Promise<T>): Promise<T>;
}

/** Long work that a person starts. Give the result to `WorkStatus`. */
export function useWork(): WorkControl {
  const [state, setState] = useState<Omit<WorkState, 'cancel'>>({ isWorking: false });
  const current = useRef<AbortController>(null);
  const cancel = useCallback(() => current.current?.abort(), []);
  useEffect(() => cancel, [cancel]);

  const run = useCallback(async <T>(act: (work: Work) => Promise<T>): Promise<T> => {
    current.current?.abort();
    const stopping = (current.current = new AbortController());
    const show = (next: typeof state): void => {
      if (current.current === stopping) setState(next);
    };
    show({ isWorking: true });
    try {
      const onProgress = (progress: WorkProgress): void => show({ isWorking: true, progress });
      return await act({ signal: stopping.signal, onProgress });
    } catch (error) {
      throw stopping.signal.aborted ? new Cancelled() : error;
    } finally {
      show({ isWorking: false });
    }
  }, []);
  return { ...state, cancel, run };
}
