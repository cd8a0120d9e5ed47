import { sharedLength } from './text-delta';

export interface StoredCall {
  id: number;
  /** The call as JSON. */
  text: string;
  /** Where its prompt starts in that. */
  prompt: number;
  /** How many deltas lie between it and a whole text. */
  depth: number;
}

const PER_LOG = 32;
const CHARACTERS = 16 * 2 ** 20;

export function promptStart(text: string): number {
  return Math.max(0, text.indexOf('"prompt":'));
}

/** The calls last written or read in each log. Forgetting one costs space or time, and no more. */
export class RecentCalls {
  private readonly logs = new Map<number, StoredCall[]>();
  private characters = 0;

  get(log: number, id: number): StoredCall | undefined {
    return this.logs.get(log)?.find((call) => call.id === id);
  }

  /** The one whose prompt agrees with this call's for longest, and of those the latest. */
  nearest(log: number, text: string): StoredCall | undefined {
    const start = promptStart(text);
    let nearest: StoredCall | undefined;
    let longest = -1;
    for (const call of this.logs.get(log) ?? []) {
      // Most are ruled out by the one letter at which the best so far differs.
      if (nearest && call.text[call.prompt + longest] !== text[start + longest]) continue;
      const length = sharedLength(call.text, call.prompt, text, start);
      if (length > longest) [nearest, longest] = [call, length];
    }
    return nearest;
  }

  add(log: number, call: StoredCall): void {
    const calls = this.logs.get(log) ?? [];
    this.logs.delete(log);
    this.logs.set(log, calls);
    calls.unshift(call);
    this.characters += call.text.length;
    if (calls.length > PER_LOG) this.characters -= calls.pop()!.text.length;
    for (const [idle, old] of this.logs) {
      const kept = idle === log ? 1 : 0;
      while (this.characters > CHARACTERS && old.length > kept) {
        this.characters -= old.pop()!.text.length;
      }
      if (old.length > 0) break;
      this.logs.delete(idle);
    }
  }

  clear(): void {
    this.logs.clear();
    this.characters = 0;
  }
}
