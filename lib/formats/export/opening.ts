import { plainText, splitFormulas } from '@/lib/core/markup';

/** The start of a text as one line, of about `length` characters as read. No formula is cut. */
export function opening(text: string, length: number): string {
  const start = text.slice(0, length * 8 + 1000);
  let kept = '';
  let room = length;
  for (const { kind, source } of splitFormulas(start.replace(/\s+/g, ' ').trim())) {
    const characters = Array.from(kind === 'formula' ? plainText(source) : source);
    if (characters.length > room && kind !== 'formula') {
      const head = characters.slice(0, Math.max(0, room)).join('');
      return `${kept}${head.replace(/ \S{0,15}$/, '')}…`;
    }
    // A formula may run over, since the words before it often say nothing without it.
    if (characters.length > room + length / 2) {
      return `${kept || characters.slice(0, room).join('')}…`;
    }
    kept += source;
    room -= characters.length;
  }
  return start.length < text.length ? `${kept}…` : kept;
}
