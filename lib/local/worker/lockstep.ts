/**
 * Keeps the sequences that are writing in step. The runtime computes them together only when they
 * ask at once and in their own order; left alone they drift apart, and each costs a pass of its own.
 */
export class Lockstep {
  private readonly writing = new Set<number>();
  private readonly waiting = new Map<number, () => void>();

  /** Waits until every sequence that is writing wants its next token. */
  beat(place: number): Promise<void> {
    this.writing.add(place);
    return new Promise((go) => {
      this.waiting.set(place, go);
      this.release();
    });
  }

  leave(place: number): void {
    this.writing.delete(place);
    this.release();
  }

  private release(): void {
    if (this.waiting.size < this.writing.size) return;
    const ready = [...this.waiting].sort(([a], [b]) => a - b);
    // In a turn of their own, or the runtime, still busy with the last pass, takes the first alone.
    setImmediate(() => ready.forEach(([, go]) => go()));
    this.waiting.clear();
  }
}
