import type { CodeTest } from './input';

/**
 * Runs before the code under test. Values are compared as text with sorted keys, and the clock and
 * the random numbers are fixed, so that a test gives the same result each time.
 */
const PRELUDE = `
const __show = ((quote, keysOf, isArray) => function show(value) {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'bigint') return value + 'n';
  if (typeof value === 'number' && value % 1) return String(Number(value.toPrecision(12)));
  if (typeof value !== 'object' || value === null || value instanceof RegExp) return String(value);
  if (isArray(value)) return '[' + Array.from(value, show).join(', ') + ']';
  if (value instanceof Date) return 'Date(' + value.getTime() + ')';
  if (value instanceof Promise) return 'a promise';
  if (value instanceof Map || value instanceof Set) return value.constructor.name + show([...value]);
  return '{' + keysOf(value).sort().map((key) => key + ': ' + show(value[key])).join(', ') + '}';
})(JSON.stringify, Object.keys, Array.isArray);
const __report = ((quote) => (got, passed) => quote([passed, got.slice(0, 300)]))(JSON.stringify);
{
  const assert = (value) => { if (!value) throw new Error('the assertion failed'); };
  const same = (got, wanted) => {
    if (__show(got) !== __show(wanted)) throw new Error('got ' + __show(got));
  };
  const throws = (run) => { try { run(); } catch { return; } throw new Error('nothing was thrown'); };
  const quiet = () => {};
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  Date.now = () => 0;
  Object.assign(assert, { ok: assert, throws });
  for (const name of ['equal', 'strictEqual', 'deepEqual', 'deepStrictEqual']) assert[name] = same;
  Object.assign(globalThis, {
    assert,
    module: { exports: {} },
    console: { log: quiet, warn: quiet, error: quiet, assert },
    expect: (got) => ({ toBe: (it) => same(got, it), toEqual: (it) => same(got, it) }),
  });
}`;

/** The scripts of one test. The last gives `[passed, what the call returned]` as JSON. */
export function scriptsFor(code: string, { call, expected }: CodeTest): string[] {
  const plain = code.replace(/^export (?:default )?(?=function|const|let|var|class)/gm, '');
  const passed = expected === undefined ? `__got !== 'false'` : `__got === __show((${expected}\n))`;
  return [PRELUDE, plain, `const __got = __show((${call}\n)); __report(__got, ${passed});`];
}
