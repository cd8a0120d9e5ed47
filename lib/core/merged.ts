/**
 * `{ ...a, ...b }` for code that runs for every thought. In Node 20 a literal that opens with a
 * spread and then adds a field takes ten times as long, and gives each result a shape of its own.
 */
export function merged<A extends object, B extends object>(a: A, b: B): Omit<A, keyof B> & B {
  return Object.assign({}, a, b);
}
