export type Expression =
  { number: string } | { symbol: string } | { apply: string; to: Expression[] };

const FUNCTIONS =
  'arcsin|arccos|arctan|sinh|cosh|tanh|sin|cos|tan|cot|sec|csc|sqrt|cbrt|root|binom|floor|ceil|abs|exp|log|ln|lg';
export const FUNCTION_NAME = new RegExp(`^(?:${FUNCTIONS})$`);
const TOKEN = new RegExp(
  `(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?|${FUNCTIONS}|[a-zA-Zα-ωΑ-Ω](?:_(?:\\(\\w+\\)|\\w))?|\\S`,
  'g',
);
const NUMBER = /^\.?\d/;
const SYMBOL = /^[a-zA-Zα-ωΑ-Ω]/;
/** Before a bracket these name a function, of which nothing more is known. */
const UNNAMED = /^[fgFOPTΘΩ]$/;
const CLOSING: Record<string, string> = { '(': ')', '[': ']', '|': '|' };
const LONGEST = 800;

export const applied = (apply: string, ...to: Expression[]): Expression => ({ apply, to });

class Unreadable extends Error {}

/** Reads tidy text as one expression, all of it, in a single pass. Words are not products. */
export function parseExpression(text: string): Expression | undefined {
  const letters = text.replace(new RegExp(FUNCTIONS, 'g'), ' ');
  if (
    text.length > LONGEST ||
    /[a-z]{5}|(?=[a-z]{4})[a-z]*[eiou]|[a-z]\d|[a-z]{2} [a-z]{2}/i.test(bare(letters))
  ) {
    return undefined;
  }
  try {
    return parseTokens(text.match(TOKEN) ?? []);
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

function bare(text: string): string {
  return text.replace(/\d[eE][+-]?\d|_\(\w+\)/g, '0 ');
}

function parseTokens(tokens: string[]): Expression {
  let at = 0;
  let inBars = false;
  const peek = (): string => tokens[at] ?? '';
  const take = (token: string): boolean => peek() === token && ++at > 0;
  const fail = (): never => {
    throw new Unreadable();
  };
  const startsFactor = (): boolean =>
    SYMBOL.test(peek()) ||
    /^[([√]$/.test(peek()) ||
    (peek() === '|' && !inBars) ||
    (NUMBER.test(peek()) && tokens[at - 1] === ')');

  function sum(): Expression {
    let left = product();
    while (/^[+-]$/.test(peek())) left = applied(tokens[at++], left, product());
    return left;
  }

  function product(): Expression {
    let left = signed(power);
    for (;;) {
      if (/^[*/]$/.test(peek())) left = applied(tokens[at++], left, signed(power));
      else if (startsFactor()) left = applied('*', left, power());
      else return left;
    }
  }

  function signed(read: () => Expression): Expression {
    if (take('-')) return applied('-', { number: '0' }, signed(read));
    take('+');
    return read();
  }

  function power(): Expression {
    let base = atom();
    if (take('!')) base = applied('!', base);
    if (take('°')) base = applied('*', base, applied('/', { symbol: 'π' }, { number: '180' }));
    return take('^') ? applied('^', base, signed(power)) : base;
  }

  function inside(opening: string): Expression[] {
    const outer = inBars;
    inBars = opening === '|';
    const parts = [sum()];
    while (take(';')) parts.push(sum());
    inBars = outer;
    return take(CLOSING[opening]) ? parts : fail();
  }

  function atom(): Expression {
    const token = tokens[at++] ?? fail();
    if (NUMBER.test(token)) return { number: token };
    if (token === '√') return applied('sqrt', atom());
    if (FUNCTION_NAME.test(token)) return call(token);
    if (UNNAMED.test(token) && take('(')) return applied(token, ...inside('('));
    if (SYMBOL.test(token)) return { symbol: token.replace(/[()]/g, '') };
    const [inner, extra] = token in CLOSING ? inside(token) : fail();
    if (extra) fail();
    return token === '|' ? applied('abs', inner) : inner;
  }

  function call(name: string): Expression {
    const base = name === 'log' && take('_') ? [atom()] : [];
    const inverse = /^\^(?:\(-1\)|-1)/.test(tokens.slice(at, at + 5).join(''));
    const exponent = take('^') ? signed(atom) : undefined;
    const given = take('(') ? inside('(') : [bareArgument()];
    if (given.length !== (/root|binom/.test(name) ? 2 : 1)) fail();
    if (inverse) return applied(`arc${name}`, ...given);
    const value = applied(name, ...given, ...base);
    return exponent ? applied('^', value, exponent) : value;
  }

  /** "sin 2x cos x" is sin(2x) times cos(x). */
  function bareArgument(): Expression {
    let argument = signed(power);
    while (SYMBOL.test(peek()) && !FUNCTION_NAME.test(peek())) {
      argument = applied('*', argument, power());
    }
    return argument;
  }

  const whole = sum();
  return at === tokens.length ? whole : fail();
}

/** Its letters, less the constants. */
export function variablesOf(expression: Expression): string[] {
  if ('to' in expression) return [...new Set(expression.to.flatMap(variablesOf))];
  return 'symbol' in expression && !/^[πei]$/.test(expression.symbol) ? [expression.symbol] : [];
}
