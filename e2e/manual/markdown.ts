/** A table without the columns that no row fills. */
export function table(head: string[], rows: string[][]): string {
  const kept = head.flatMap((_, i) => (rows.some((row) => row[i]) ? [i] : []));
  const line = (cells: string[]): string =>
    `| ${kept.map((i) => cells[i].replaceAll('|', '\\|')).join(' | ')} |`;
  return [head, head.map(() => '-'), ...rows].map(line).join('\n');
}

export function code(text: string): string {
  return `\`${text}\``;
}

/** Text from the product, which Markdown must not take for its own marks. */
export function plain(text = ''): string {
  return text.replace(/[*_<[\\]/g, '\\$&').replace(/\s+/g, ' ');
}

export function page(...blocks: (string | false)[]): string {
  const note = '<!-- Written by `npm run docs`. Change the source, not this page. -->';
  return `${[note, ...blocks].filter(Boolean).join('\n\n')}\n`;
}
