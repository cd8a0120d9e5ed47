/** A text as pieces: new text, or the start and end of a stretch of another text. */
export type Delta = (string | [start: number, end: number])[];

/** A shorter match saves too little to be worth its entry. */
const PROBE = 24;
/** A miss reads all of the base. After this many, the rest is taken to be new. */
const MISSES = 200;

export function deltaOf(base: string, text: string): Delta {
  const delta: Delta = [];
  let [done, at, baseAt, misses] = [0, 0, 0, 0];
  while (at + PROBE <= text.length && misses < MISSES) {
    const probe = text.slice(at, at + PROBE);
    let from = base.indexOf(probe, baseAt);
    if (from < 0 && baseAt > 0) from = base.indexOf(probe);
    if (from < 0) {
      // The stride grows, so a long new stretch takes few probes. A match is followed back below.
      at += PROBE + ((at - done) >> 2);
      misses++;
      continue;
    }
    const length = sharedLength(base, from, text, at);
    baseAt = from + length;
    const end = at + length;
    while (at > done && from > 0 && base[from - 1] === text[at - 1])
      [at, from] = [at - 1, from - 1];
    if (at > done) delta.push(text.slice(done, at));
    delta.push([from, baseAt]);
    done = at = end;
  }
  if (done < text.length) delta.push(text.slice(done));
  return delta;
}

export function applyDelta(base: string, delta: Delta): string {
  return delta.map((it) => (typeof it === 'string' ? it : base.slice(...it))).join('');
}

/** How far two texts agree from these places on. Comparing slices is far quicker than letters. */
export function sharedLength(a: string, inA: number, b: string, inB: number): number {
  const most = Math.min(a.length - inA, b.length - inB);
  let length = 0;
  for (let stride = 4096; stride >= 1; stride >>= 3) {
    for (let end; (end = length + stride) <= most; length = end) {
      if (a.slice(inA + length, inA + end) !== b.slice(inB + length, inB + end)) break;
    }
  }
  return length;
}
