import { isInputError, type Phrase } from '@/lib/core';
import { utf8Parts, type Bytes } from './decode-text';
import { looksLikeJson, parseLooseJson } from './parse-json';
import { scanJson } from './scan-json';

/** Some neighbouring items of a list. */
export interface Piece {
  /** How many there are, without bare numbers. It is known before they are parsed. */
  count: number;
  /** The share of the file that has been read with them. */
  share: number;
  parse(): { items: unknown[]; cutOff?: Phrase };
}

/** The file is no list in UTF-8, or is damaged. Reading it whole tells which, and where. */
export class NotAList extends Error {}

const PIECE_BYTES = 2 ** 18;
/** In pieces. Past this the file is more likely one document than a list of such items. */
const LONGEST_ITEM = 128;
/** Stands for the items before a piece, so that the piece is scanned as it would be in place. */
const LEADS = { array: '[{}', lines: '{}' };

/**
 * A JSON array or JSON Lines that is longer than one piece, with all that `parseLooseJson` forgives.
 * Only a piece is held at a time.
 */
export function* piecesOf(bytes: Bytes, size = PIECE_BYTES): Generator<Piece> {
  if (bytes.length <= size) throw new NotAList();
  let form: keyof typeof LEADS | undefined;
  let [rest, wanted, read, lines, count] = ['', 0, 0, 0, 0];
  let endsInText = false;
  for (const part of utf8Parts(bytes, size)) {
    if (part === undefined) throw new NotAList();
    rest += part;
    read += size;
    // An item that spans many parts is scanned again only when its text has doubled.
    if (rest.length < wanted) continue;
    if (rest.length > size * LONGEST_ITEM) throw new NotAList();
    wanted = rest.length * 2;
    form ??= formOf(rest);
    if (!form) continue;
    const lead = form === 'array' && count === 0 ? '' : LEADS[form];
    const { json, values, items } = scanJson(lead + rest);
    if (form === 'array' && values > 1) throw new NotAList();
    if (items.end <= lead.length) continue;
    const whole = `${form === 'lines' ? '[' : ''}${json.slice(0, items.endInJson)}]`;
    const found = items.count - Number(lead === LEADS.array);
    const share = Math.min(1, read / bytes.length);
    const parse = () => ({ items: listIn(() => JSON.parse(whole)).slice(lead ? 1 : 0) });
    yield { count: found, share, parse };
    count += found;
    endsInText = whole.endsWith('"]');
    lines += linesIn(rest, items.end - lead.length);
    [rest, wanted] = [rest.slice(items.end - lead.length), 0];
  }
  if (!form || count < 2) throw new NotAList();
  // Bare strings before a cut are not taken for whole items, and these have been given already.
  if (endsInText && scanJson(LEADS[form] + rest).cut) throw new NotAList();
  yield lastPiece(LEADS[form], rest, lines);
}

/** Undefined until the text shows it: one object is no list. */
function formOf(text: string): keyof typeof LEADS | undefined {
  if (!looksLikeJson(text)) throw new NotAList();
  if (/^\s*\{/.test(text) && !text.includes('\n{')) return undefined;
  const { json, values } = scanJson(text);
  if (values > 1) return 'lines';
  return json.trimStart().startsWith('[') ? 'array' : undefined;
}

/** It alone may be cut off. The lines before it are put back, so that the message names the right one. */
function lastPiece(lead: string, rest: string, linesBefore: number): Piece {
  const { items, values, cut } = scanJson(lead + rest);
  if (lead === LEADS.array && values > 1) throw new NotAList();
  return {
    count: values > 1 ? items.count : Math.max(0, items.count - 1),
    share: 1,
    parse() {
      let cutOff: Phrase | undefined;
      const all = listIn(() => {
        const parsed = parseLooseJson('\n'.repeat(cut ? linesBefore : 0) + lead + rest);
        cutOff = parsed.cutOff;
        return parsed.value;
      });
      return { items: all.slice(1), cutOff };
    },
  };
}

function listIn(parse: () => unknown): unknown[] {
  try {
    const value = parse();
    return Array.isArray(value) ? value : [value];
  } catch (error) {
    throw error instanceof SyntaxError || isInputError(error) ? new NotAList() : error;
  }
}

function linesIn(text: string, end: number): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
