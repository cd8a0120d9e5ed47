import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readClaim } from './read-step';

it('reads a line in the form that was asked for as it reads the same line with a bullet', () => {
  const number = fc.stringMatching(/^-?\d{1,4}(\.\d{1,3})?$/);
  const operator = fc.constantFrom('+', '-', '*', '/');
  const left = fc.array(number, { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(
      number,
      operator,
      number,
      number,
      left,
      fc.constantFrom('=', '≈'),
      (a, sign, b, result, rest, is) => {
        const line = `${a} ${sign} ${b} ${is} ${result} (left: ${rest.join(' ')})`;
        expect(readClaim(line)).toEqual(readClaim(`• ${line}`));
      },
    ),
    { numRuns: 200, seed: 1 },
  );
});
