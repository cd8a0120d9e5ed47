import { findField } from './json';
import { withoutThinking, type Excerpt } from './lines';

/** `[[7]]`, `[RESULT] 4` and `<score>7</score>`: how well-known judges mark their conclusion. */
function marksFor(names: string[]): RegExp {
  const name = `(?:${[...names, 'result', 'verdict', 'answer'].join('|')})`;
  const forms = [
    String.raw`\[\[(?<boxed>[^[\]\n,]{1,40})\]\]`,
    String.raw`\[${name}\][*:\s]{0,4}(?<after>[^[\n]{1,40})`,
    String.raw`<(?:final[_ ])?${name}>\s{0,20}(?<inside>[^<]{1,40})(?:<|$)`,
  ];
  return new RegExp(forms.join('|'), 'gi');
}

/**
 * What a judge states as its conclusion in a form made for programs: a JSON field with one of these
 * names, or else the marked texts, last first. A mark does not count if a later sentence opens with "NAME:".
 */
export function statedIn(raw: string, names: string[]): Excerpt[] {
  const field = findField(raw, names);
  if (typeof field?.value === 'number' || typeof field?.value === 'string') {
    return [{ text: String(field.value), span: field.span }];
  }
  const { text: body, offset } = withoutThinking(raw);
  if (!/[[<]/.test(body)) return [];
  const label = new RegExp(
    String.raw`(?:^|[.。] ?)[#* ]{0,6}(?:final |overall )?(?:${names.join('|')})[* ]{0,3}[:：]`,
    'gim',
  );
  const lastLabel = [...body.matchAll(label)].at(-1)?.index ?? 0;
  const marks = [...body.matchAll(marksFor(names))].flatMap((match): Excerpt[] => {
    if (match.index + match[0].length <= lastLabel) return [];
    const { boxed, after, inside } = match.groups ?? {};
    const text = (boxed ?? after ?? inside).trim();
    const from = offset + match.index + match[0].lastIndexOf(text);
    return [{ text, span: [from, from + text.length] }];
  });
  return marks.reverse();
}
