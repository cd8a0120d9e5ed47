import { isRecord } from '@/lib/core';
import { withoutEmphasis } from './clean';
import { fieldOf, findJson } from './json';
import { replyLines, type TextRange } from './lines';

const HEADING =
  /^[-#>*\s]{0,8}(?:(?:candidate|choice|option|attempt|state|候选|选项|方案) ?#?(\d{1,5})\b|[([]?(\d{1,5})(?:[)\]:：、）]|\.(?!\d)| -(?! ?\d)))[\s:：.]{0,3}/i;
const AFTER_NUMBER = /^(?:[\s*_)\]:：、）.]|- ){0,8}/;
const NUMBER_KEYS = ['candidate', 'id', 'index', 'number', '候选'];

/** Where a reply about numbered candidates speaks of each. A later part on one replaces an earlier. */
export function findSections(raw: string, count: number): (TextRange | undefined)[] {
  const sections = inJsonList(raw) ?? inJsonKeys(raw) ?? inLines(raw);
  return Array.from({ length: count }, (_, i) => sections.get(i + 1));
}

function inLines(raw: string): Map<number, TextRange> {
  const sections = new Map<number, TextRange>();
  let current: TextRange | undefined;
  let named = false;
  for (const { text, span } of replyLines(raw, withoutEmphasis)) {
    const heading = HEADING.exec(text);
    // Under "Candidate 2", a numbered list is that candidate's working.
    if (heading && (heading[1] !== undefined || !named)) {
      named = heading[1] !== undefined;
      const number = heading[1] ?? heading[2];
      const line = raw.slice(span[0], span[1]);
      const afterNumber = line.indexOf(number) + number.length;
      const body = line.slice(afterNumber).replace(AFTER_NUMBER, '');
      current = [span[1] - body.length, span[1]];
      sections.set(Number(number), current);
    } else if (current) {
      current[1] = span[1];
    }
  }
  return sections;
}

/** An object with the candidates' numbers as its keys. */
function inJsonKeys(raw: string): Map<number, TextRange> | undefined {
  const [from, to] = findJson(raw).at(-1)?.span ?? [0, 0];
  const keys = [...raw.slice(from, to).matchAll(/"(?:candidate[ _]?)?(\d{1,5})" ?:/gi)];
  const sections = keys.map((key, i): [number, TextRange] => {
    const end = i + 1 < keys.length ? from + keys[i + 1].index : to - 1;
    return [Number(key[1]), [from + key.index + key[0].length, end]];
  });
  return sections.length > 0 ? new Map(sections) : undefined;
}

/** A list of objects, one for each candidate, which name their numbers or come in order. */
function inJsonList(raw: string): Map<number, TextRange> | undefined {
  const whole = findJson(raw).at(-1);
  if (!whole) return undefined;
  const isList = (value: unknown): boolean => Array.isArray(value) && value.some(isRecord);
  const { value, span } = whole;
  if (!isList(value) && !(isRecord(value) && Object.values(value).some(isList))) return undefined;
  const from = raw.indexOf('[', span[0]) + 1;
  const items = findJson(raw.slice(from, span[1]));
  return new Map(
    items.map((item, i) => [
      Number(fieldOf(item.value, NUMBER_KEYS) ?? i + 1),
      [from + item.span[0], from + item.span[1]],
    ]),
  );
}
