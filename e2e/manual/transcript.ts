/** A command in a page of the manual, and where what it prints stands in that page's lines. */
export interface ShownCommand {
  line: string;
  /** Only a `console` block shows it. */
  output?: { from: number; to: number };
}

const ID = /\b[0-9a-f]{12}\b/g;
const GAP = '…';

export function commandsIn(lines: string[]): ShownCommand[] {
  const commands: ShownCommand[] = [];
  let block = '';
  for (const [i, line] of lines.entries()) {
    if (line.startsWith('```')) block = line.slice(3);
    else if (block === 'sh' && line) commands.push({ line });
    else if (block === 'console' && line.startsWith('$ ')) {
      commands.push({ line: line.slice(2), output: { from: i + 1, to: i + 1 } });
    } else if (block === 'console') commands.at(-1)!.output!.to = i + 1;
  }
  return commands;
}

/**
 * If `shown` is what was printed, gives the real id for each id in it. Ids differ at every run, and
 * a line that holds only "…" stands for any lines.
 */
export function matchOutput(shown: string[], printed: string[]): Map<string, string> | undefined {
  const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const pattern = shown.map((line) =>
    line === GAP ? '(?:.*\\n)*?' : `${line.split(ID).map(literal).join('([0-9a-f]{12})')}\\n`,
  );
  const found = new RegExp(`^${pattern.join('')}$`).exec(printed.map((it) => `${it}\n`).join(''));
  if (!found) return undefined;
  return new Map(
    shown
      .join('\n')
      .match(ID)
      ?.map((id, i) => [id, found[i + 1]]),
  );
}

export function withIds(text: string, ids: Map<string, string>): string {
  return text.replace(ID, (id) => ids.get(id) ?? id);
}

/** Where the words around it have changed, the first id still names the same thing. */
export function firstIds(shown: string[], printed: string[]): Map<string, string> {
  const [id, real] = [shown, printed].map((lines) => lines.join('\n').match(ID)?.[0]);
  return new Map(id && real ? [[id, real]] : []);
}
