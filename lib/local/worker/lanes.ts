/** A reply this short is written sooner than a prompt is read a second time. */
const SHORT_REPLY = 32;

interface Lane<Sequence> {
  sequence: Sequence;
  prompt: number[];
  busy: boolean;
}

/** Hands out the model's sequences. Each remembers its last prompt, so a job goes to the likest. */
export class Lanes<Sequence> {
  /** The least recently used comes first. */
  private lanes: Lane<Sequence>[];
  private waiting: (() => void)[] = [];

  constructor(sequences: Sequence[]) {
    this.lanes = sequences.map((sequence) => ({ sequence, prompt: [], busy: false }));
  }

  async use<T>(
    prompt: number[],
    replyTokens: number,
    work: (sequence: Sequence) => Promise<T>,
  ): Promise<T> {
    let lane = this.choose(prompt, replyTokens);
    while (!lane) {
      await new Promise<void>((wake) => this.waiting.push(wake));
      lane = this.choose(prompt, replyTokens);
    }
    Object.assign(lane, { prompt, busy: true });
    this.lanes = [...this.lanes.filter((other) => other !== lane), lane];
    try {
      return await work(lane.sequence);
    } finally {
      lane.busy = false;
      for (const wake of this.waiting.splice(0)) wake();
    }
  }

  private choose(prompt: number[], replyTokens: number): Lane<Sequence> | undefined {
    const shared = (lane: Lane<Sequence>): number => sharedLength(lane.prompt, prompt);
    // All prompts start alike, and that alone is no reason to overwrite one that is in use.
    const akin = this.lanes
      .filter((lane) => shared(lane) > prompt.length / 2)
      .sort((a, b) => shared(b) - shared(a));
    const choices = akin.length > 0 && replyTokens <= SHORT_REPLY ? akin : [...akin, ...this.lanes];
    return choices.find(({ busy }) => !busy);
  }
}

function sharedLength(a: number[], b: number[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
