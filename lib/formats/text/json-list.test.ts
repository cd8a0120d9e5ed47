import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeText } from './decode-text';
import { NotAList, piecesOf } from './json-list';
import { parseLooseJson } from './parse-json';

function inPieces(bytes: Uint8Array, size: number) {
  const list = piecesOf(bytes, size);
  // The second reading goes by what the first found.
  Array.from(list);
  const pieces = [...list].map((piece) => ({ ...piece, ...piece.parse() }));
  return {
    value: pieces.flatMap(({ items }) => items),
    cutOff: pieces.at(-1)?.cutOff,
    count: pieces.reduce((sum, { count }) => sum + count, 0),
  };
}

const ROWS = Array.from({ length: 30 }, (_, id) => ({ id, text: `é 想法 ${id} ]}"`, of: [[id]] }));
const LINES = ROWS.map((row) => JSON.stringify(row));

it.each([
  ['an array on one line', JSON.stringify(ROWS)],
  ['an indented array', JSON.stringify(ROWS, null, 2)],
  ['JSON Lines', `${LINES.join('\n')}\n`],
  ['joined files from Windows', LINES.map((line) => `\uFEFF${line}\r\n`).join('')],
  ['comments and a last comma', `// Rows\n[${LINES.join(', /* ] */\n')},\n]`],
])('reads %s in pieces of any size', (_, text) => {
  for (let size = 12; size < 120; size += 7) {
    expect(inPieces(Buffer.from(text), size)).toEqual({ value: ROWS, count: ROWS.length });
  }
});

it('keeps the whole items of a list that is cut off, and names its last line', () => {
  const text = JSON.stringify(ROWS, null, 2).slice(0, -20);
  const { value, cutOff } = inPieces(Buffer.from(text), 100);
  expect(value).toEqual(ROWS.slice(0, -1));
  expect(cutOff?.en).toContain(`line ${text.trimEnd().split('\n').length},`);
});

it.each([
  ['one object', Buffer.from(JSON.stringify({ rows: ROWS }, null, 1))],
  ['a damaged list', Buffer.from(JSON.stringify(ROWS).replace('"id":20', '"id" 20'))],
  ['UTF-16', Buffer.from(JSON.stringify(ROWS), 'utf16le')],
  ['Latin-1', Buffer.from(JSON.stringify(ROWS), 'latin1')],
])('leaves %s to be read whole', (_, bytes) => {
  expect(() => inPieces(bytes, 100)).toThrow(NotAList);
});

it('gives what reading the whole text gives, whenever it gives anything', () => {
  const odd = ["{'a': None}", '[NaN,]', '12345678901234567890', '"]"', '{"a" 1}', '# }\n{}', ']'];
  const item = fc.oneof(
    { weight: 6, arbitrary: fc.json({ maxDepth: 2, stringUnit: 'grapheme' }) },
    { weight: 6, arbitrary: fc.constantFrom(...LINES) },
    { weight: 1, arbitrary: fc.constantFrom(...odd) },
  );
  const list = fc.array(item, { minLength: 4 });
  const text = fc.oneof(
    list.map((items) => `[${items.join(',\r\n')}]`),
    list.map((items) => items.join('\n')),
  );
  let streamed = 0;
  fc.assert(
    fc.property(text, fc.integer({ min: 8, max: 60 }), fc.nat(30), (whole, size, lost) => {
      const bytes = Buffer.from(whole.slice(0, whole.length - Math.max(0, lost - 15)));
      try {
        const { value, cutOff } = inPieces(bytes, size);
        expect({ value, cutOff }).toEqual(parseLooseJson(decodeText(bytes)));
        streamed += 1;
      } catch (error) {
        if (!(error instanceof NotAList)) throw error;
      }
    }),
    { numRuns: 200, seed: 1 },
  );
  expect(streamed).toBeGreaterThan(60);
});
