import { isInputError, say, type Phrase } from '@/lib/core';
import { looksLikeJson, parseLooseJson } from '@/lib/formats/text/parse-json';
import type { ImportFile } from '../importer';
import type { SolutionRow } from '../solutions/rows';

const DAMAGED = say('its JSON is damaged or cut off.', '其中的 JSON 已损坏或不完整。');
const read = new WeakMap<ImportFile, SolutionRow[]>();

/** For JSON Lines that cannot be read whole, each line by itself, so that one bad line costs one. */
export function damagedLines(file: ImportFile): SolutionRow[] {
  if (file.data !== undefined || !looksLikeJson(file.text)) return [];
  const rows = read.get(file) ?? linesOf(file.text);
  read.set(file, rows);
  return rows;
}

export function faultsOf(rows: SolutionRow[]): Phrase[] {
  return rows.flatMap(({ place, fault }) => (fault ? within(place, fault) : []));
}

export function within(place: Phrase, { en, zh = en }: Phrase): Phrase {
  return say(`${place.en}: ${en}`, `${place.zh ?? place.en}：${zh}`);
}

function linesOf(text: string): SolutionRow[] {
  const lines = text.split('\n').map((line, index) => ({ line, number: index + 1 }));
  const filled = lines.filter(({ line }) => line.trim() !== '');
  // An indented document is not JSON Lines, though some of its lines are whole objects.
  const whole = filled.filter(({ line }) => /^[[{]/.test(line) && /[\]}]$/.test(line.trimEnd()));
  if (whole.length * 2 < filled.length) return [];
  return filled.map(({ line, number }) => {
    const value = valueOf(line);
    const place = say(`line ${number}`, `第 ${number} 行`);
    return { place, value, fault: value === undefined ? DAMAGED : undefined };
  });
}

function valueOf(line: string): unknown {
  try {
    const { value, cutOff } = parseLooseJson(line);
    return cutOff ? undefined : value;
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

/** For a file that is one run: says that it is cut off, in place of the count of whole runs. */
export function openUpToCut(file: ImportFile): void {
  if (!file.cutOff) return;
  const { en, zh } = file.cutOff;
  file.warn(say(`${en} What came before that was opened.`, `${zh}此前的内容已打开。`));
  file.cutOff = undefined;
}
