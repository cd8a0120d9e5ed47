import { Lexer, Tokenizer, type Token, type Tokens } from 'marked';
import { BOLD, isHeading, splitFormulas, type Formula } from '@/lib/core/markup';

/** While Markdown is read, each formula is one number between two private characters. */
export const SLOT = /\uE000(\d+)\uE001/;

export interface Parsed {
  tokens: Token[];
  slots: (Formula | string)[];
}

const STRONG = new RegExp(`^${BOLD.source}`);
/** Words only: the stars of `a*b*c` and `2 *3* 4` multiply. */
const ITALIC = /^\*(\p{L}{2}[^*\n=+]{0,200}?)(?<=[\p{L}.:!?])\*(?![A-Za-z\d(*])/u;

/** Markdown less the rules that would eat the signs of arithmetic, or read a text as HTML. */
class Cautious extends Tokenizer {
  override code = none;
  override def = none;
  override del = none;
  override escape = none;
  override html = none;
  override tag = none;
  override lheading = none;
  override reflink = none;
  override autolink = none;
  override url = none;
  override br = none;

  override heading(source: string): Tokens.Heading | undefined {
    return isHeading(source) && !/^[^\n]*#[ \t]*(\n|$)/.test(source)
      ? super.heading(source)
      : undefined;
  }

  override blockquote(source: string): Tokens.Blockquote | undefined {
    return /^ {0,3}> (\p{L}{2}|\*\*)/u.test(source) ? super.blockquote(source) : undefined;
  }

  /** A lone "- 5" or "+ 3" is a line of a sum. */
  override list(source: string): Tokens.List | undefined {
    const isSum = /^ *(\+|[-*] +[^\p{L}\n\uE000]*(\n|$)|\d+[.)] *(\n|$))/u.test(source);
    return isSum ? undefined : super.list(source);
  }

  /** Markdown drops the cells that the header has no column for. */
  override table(source: string): Tokens.Table | undefined {
    const table = super.table(source);
    const cellsIn = (row: string): number =>
      row
        .trim()
        .replace(/^\||\|$/g, '')
        .split(/(?<!\\)\|/).length;
    return table?.raw.split('\n').every((row) => cellsIn(row) <= table.header.length)
      ? table
      : undefined;
  }

  override emStrong(
    source: string,
    _masked: string,
    before = '',
  ): Tokens.Em | Tokens.Strong | undefined {
    if (source[0] !== '*' || /[A-Za-z\d)*]/.test(before)) return undefined;
    const strong = STRONG.exec(source);
    const [raw, text] = strong ?? ITALIC.exec(source) ?? [];
    if (raw === undefined) return undefined;
    return { type: strong ? 'strong' : 'em', raw, text, tokens: this.lexer.inlineTokens(text) };
  }
}

function none(): undefined {
  return undefined;
}

export function parse(text: string): Parsed {
  const slots: Parsed['slots'] = [];
  const slot = (held: Formula | string): string => `\uE000${slots.push(held) - 1}\uE001`;
  const masked = splitFormulas(text)
    .map((piece) => {
      if (piece.kind === 'formula') return slot(piece);
      const source = piece.source.replace(/\uE000/g, slot);
      return piece.kind === 'code' ? source : source.replaceAll('\\$', '$');
    })
    .join('');
  // The reader recurses on nested lists and quotes, and slows on a long run of brackets.
  const isHostile = /^([ \t]*([>*+-]|\d+[.)])[ \t]){12}|^ {80}|>{12}|[[(*_`]{60}/m.test(masked);
  if (isHostile) return { tokens: [{ type: 'text', raw: masked, text: masked }], slots };
  return { tokens: new Lexer({ gfm: true, tokenizer: new Cautious() }).lex(masked), slots };
}
