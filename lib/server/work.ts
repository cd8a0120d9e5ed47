import { InputError, say, WORK_HEADER, type Work, type WorkProgress } from '@/lib/core';

const NAME = /^[\w.~-]{1,100}$/;
const BAD_NAME = say(
  `${WORK_HEADER}: expected 1 to 100 letters, digits, "-" or "_".`,
  `${WORK_HEADER}：应为 1 到 100 个字母、数字、“-”或“_”。`,
);

/** How far each request has come that gave its work a name. */
export class WorkBoard {
  private readonly named = new Map<string, WorkProgress>();

  /** The work ends with the request: a client that goes away cancels it. */
  async during<T>({ headers, signal }: Request, answer: (work: Work) => Promise<T>): Promise<T> {
    const name = headers.get(WORK_HEADER);
    if (name === null) return answer({ signal });
    if (!NAME.test(name)) throw new InputError(BAD_NAME);
    let isOver = false;
    const onProgress = (progress: WorkProgress): void => {
      if (!isOver) this.named.set(name, progress);
    };
    try {
      return await answer({ signal, onProgress });
    } finally {
      isOver = true;
      this.named.delete(name);
    }
  }

  progressOf(name: string): WorkProgress | null {
    return this.named.get(name) ?? null;
  }
}
