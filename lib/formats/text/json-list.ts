import { isInputError, type Phrase } from '@/lib/core';
import { utf8Parts, type Bytes } from './decode-text';
import { looksLikeJson, parseLooseJson } from './parse-json';
import { scanJson } from './scan-json';

/** Some neighbouring items of a list. */
export interface ListPiece {
  /** How many there are, without bare numbers. It is known before they are parsed. */
  count: number;
  parse(): { items: unknown[]; cutOff?: Phrase };
}

/** The file is no list in UTF-8, or is damaged. Reading it whole tells which, and where. */
export class NotAList extends Error {}

const PIECE_BYTES = 2 ** 18;
/** In pieces. Past this the file is more likely one document than a list of such items. */
const LONGEST_ITEM = 128;
/** Stands for the items before a piece, so that the piece is scanned as it would be in place. */
const LEADS = { array: '[{}', lines: '{}' };
type Form = keyof typeof LEADS;

/** Where a piece ends in the text at hand, and what it holds. */
interface Cut {
  end: number;
  count: number;
  lines: number;
  /** The piece as a strict JSON array. It is not kept, and is left out where the text is that. */
  json?: string;
}

/**
 * A JSON array or JSON Lines that is longer than one piece, with all that `parseLooseJson` forgives.
 * It is read again each time that it is gone through, and only a piece is held at a time.
 */
export function piecesOf(bytes: Bytes, size = PIECE_BYTES): Iterable<ListPiece> {
  const known = new Map<number, Cut>();
  return { [Symbol.iterator]: () => readPieces(bytes, size, known) };
}

/** `known` holds the cuts of strict text by their part of the file, which saves scanning it again. */
function* readPieces(bytes: Bytes, size: number, known: Map<number, Cut>): Generator<ListPiece> {
  if (bytes.length <= size) throw new NotAList();
  let form: Form | undefined;
  let [rest, wanted, parts, lines, count] = ['', 0, 0, 0, 0];
  let endsInText = false;
  for (const part of utf8Parts(bytes, size)) {
    if (part === undefined) throw new NotAList();
    rest += part;
    parts += 1;
    // An item that spans many parts is scanned again only when its text has doubled.
    if (rest.length < wanted) continue;
    if (rest.length > size * LONGEST_ITEM) throw new NotAList();
    wanted = rest.length * 2;
    form ??= formOf(rest);
    if (!form) continue;
    const lead = form === 'array' && count === 0 ? '' : LEADS[form];
    const cut = known.get(parts) ?? cutIn(form, lead, rest);
    if (!cut) continue;
    if (cut.json === undefined) known.set(parts, cut);
    const { json = `${lead}${rest.slice(0, cut.end)}]` } = cut;
    const parse = () => ({ items: listIn(() => JSON.parse(json)).slice(lead ? 1 : 0) });
    yield { count: cut.count, parse };
    count += cut.count;
    lines += cut.lines;
    endsInText = rest[cut.end - 1] === '"';
    [rest, wanted] = [rest.slice(cut.end), 0];
  }
  if (!form || count < 2) throw new NotAList();
  // Bare strings before a cut are not taken for whole items, and these have been given already.
  if (endsInText && scanJson(LEADS[form] + rest).cut) throw new NotAList();
  yield lastPiece(LEADS[form], rest, lines);
}

function cutIn(form: Form, lead: string, rest: string): Cut | undefined {
  const text = lead + rest;
  const { json, values, items } = scanJson(text);
  if (form === 'array' && values > 1) throw new NotAList();
  const end = items.end - lead.length;
  if (end <= 0) return undefined;
  const cut = { end, count: items.count - Number(lead === LEADS.array), lines: linesIn(rest, end) };
  const whole = json.slice(0, items.endInJson);
  if (form === 'lines') return { ...cut, json: `[${whole}]` };
  return whole === text.slice(0, items.end) ? cut : { ...cut, json: `${whole}]` };
}

/** Undefined until the text shows it: one object is no list. */
function formOf(text: string): Form | undefined {
  if (!looksLikeJson(text)) throw new NotAList();
  if (/^\s*\{/.test(text) && !text.includes('\n{')) return undefined;
  const { json, values } = scanJson(text);
  if (values > 1) return 'lines';
  return json.trimStart().startsWith('[') ? 'array' : undefined;
}

/** It alone may be cut off. The lines before it are put back, so that the message names the right one. */
function lastPiece(lead: string, rest: string, linesBefore: number): ListPiece {
  const { items, values, cut } = scanJson(lead + rest);
  if (lead === LEADS.array && values > 1) throw new NotAList();
  return {
    count: values > 1 ? items.count : Math.max(0, items.count - 1),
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
