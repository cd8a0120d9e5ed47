import Fraction from 'fraction.js';
import { smallInteger } from './terms';

/** A number as a model wrote it. A decimal may stand for a value that it only comes close to. */
export interface WrittenNumber {
  text: string;
  value: Fraction;
  /** Digits after the point. */
  places: number;
}

const DECIMAL = String.raw`-?(?:\d{1,60}(?:\.\d{1,30})?|\.\d{1,30})`;
const BARE = new RegExp(String.raw`^(${DECIMAL})(?:\.{2,3})?(?: ?/ ?(${DECIMAL}))?$`);

/** Reads "6", "-2", "(−2)", "8/3", "~2.67" or "2.666...". */
export function readWritten(given: string): WrittenNumber | undefined {
  const small = smallInteger(given);
  if (small) return { text: given, value: small, places: 0 };
  const text = given.replace(/[~≈]/g, '').trim();
  const bare = text.replace(/^(-?)\( ?([^()]*?) ?\)$/, '$1$2');
  const [, top, bottom] = BARE.exec(bare) ?? [];
  if (top === undefined) return undefined;
  const value = decimal(top);
  if (bottom === undefined) return { text: bare, value, places: top.split('.')[1]?.length ?? 0 };
  return Number(bottom) === 0
    ? undefined
    : { text: bare, value: value.div(decimal(bottom)), places: 0 };
}

function decimal(text: string): Fraction {
  const [whole, digits = ''] = text.split('.');
  return new Fraction(BigInt(whole + digits), 10n ** BigInt(digits.length));
}

/** Beyond this many places, digits come from floating point and not from the exact value. */
const TRUSTED_PLACES = 13;

/** Fractions are in lowest terms, so this needs no multiplying. */
function isSame(a: Fraction, b: Fraction): boolean {
  return a.n === b.n && a.d === b.d && (a.s === b.s || a.n === 0n);
}

/** Whether the written number is the exact one, rounded or truncated. */
export function standsFor({ value, places }: WrittenNumber, exact: Fraction): boolean {
  if (isSame(value, exact)) return true;
  if (places === 0) return false;
  const unit = new Fraction(1n, 10n ** BigInt(Math.min(places, TRUSTED_PLACES)));
  const gap = exact.sub(value).abs();
  const truncates = exact.abs().gt(value.abs()) && exact.mul(value).gte(0) && gap.lt(unit);
  return truncates || gap.mul(2).lte(unit);
}

/** For each written number, the index of a different value that it stands for; exact ones first. */
export function assign(
  written: WrittenNumber[],
  values: Fraction[],
  taken: number[] = [],
): number[] | undefined {
  const next = written[taken.length];
  if (!next) return taken;
  const exact: number[] = [];
  const close: number[] = [];
  values.forEach((value, index) => {
    if (taken.includes(index) || !standsFor(next, value)) return;
    (isSame(value, next.value) ? exact : close).push(index);
  });
  for (const index of exact.concat(close)) {
    const rest = assign(written, values, [...taken, index]);
    if (rest) return rest;
  }
  return undefined;
}
