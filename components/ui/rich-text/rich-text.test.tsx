import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, test, vi } from 'vitest';
import { splitFormulas, type Formula } from '@/lib/core/markup';
import { Rendered } from './rendered';
import { typeset } from './typeset';

vi.mock('./formula', () => ({
  FormulaView: ({ formula }: { formula: Formula }) => `⟦${formula.tex}⟧`,
}));

const r = String.raw;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', '#x27': "'" };
const html = (text: string, inline = false) =>
  renderToStaticMarkup(<Rendered {...{ text, inline }} />);
const seen = (text: string, inline = false) =>
  html(text, inline)
    .replace(/<[^>]*>/g, '')
    .replace(/&(#?\w+);/g, (_, name) => ENTITIES[name]);
const formula = (tex: string, display = false): Formula => ({
  kind: 'formula',
  source: tex,
  tex,
  display,
});

describe('Markdown', () => {
  test('headings, bold, lists, code and tables become elements, with formulas untouched', () => {
    expect(html('## Step 1: **go** $a*b*c_1$\n- one *two*\n- `x`')).toBe(
      '<p class="rich-heading">Step 1: <strong>go</strong> ⟦a*b*c_1⟧</p><ul>' +
        '<li><span>• </span><div><p>one <em>two</em></p></div></li>' +
        '<li><span>• </span><div><p><code>x</code></p></div></li></ul>',
    );
    expect(html('| a |\n|---|\n| $|x|$ |')).toContain('<td>⟦|x|⟧</td>');
    expect(html('```\n$x$ **y**\n```')).toBe('<pre>$x$ **y**</pre>');
    expect(html('**答案：**42')).toBe('<p><strong>答案：</strong>42</p>');
  });

  test.each([
    '4 * 7 * 2',
    '4*7*2 and a*b*c and (a+b)*(c+d)*(e)',
    '2**3**4 and __init__ and a_b_c',
    '<<16-3-4=9>>',
    '7. Seven',
    '12.',
    '#### 6',
    '#### Yes',
    '- 5 + 3 = -2',
    '+ 3',
    '> 5',
    '~5 to ~6',
    r`<b>x</b> &amp; \N \* \\`,
    '<script>alert(1)</script>',
    '![a](https://example.com/a.png)',
    '[a](javascript:alert(1)) f[x](y)',
    '[1]: a note',
    '| a |\n|---|\n| 1 | 2 |',
    '\uE0000\uE001',
  ])('%s keeps every character', (text) => {
    for (const inline of [false, true]) {
      expect(seen(text, inline)).toBe(text);
      expect(html(text, inline)).not.toMatch(/<(a|b|img|script)\b/);
    }
  });

  test('items keep their own numbers', () => {
    expect(seen('3. a\n3. b\n9. c', true)).toBe('3. a\n3. b\n9. c');
  });

  test('a link to the web is a link, except where it would lie inside a control', () => {
    expect(html('[a](https://example.com)')).toContain('<a href="https://example.com"');
    expect(html('[a](https://example.com)', true)).toBe('a');
  });

  test('no digit or letter is ever lost', () => {
    const parts = [
      '*',
      '**',
      '_',
      '- ',
      '1. ',
      '## ',
      '> ',
      '|',
      '---',
      '`',
      '[',
      ']',
      '(',
      ')',
      '$',
      '\\',
      '\n',
      ' ',
      '7',
      'ab',
    ];
    const kept = (text: string) => text.replace(/[^a-z\d]/g, '');
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom(...parts), maxLength: 16 }),
        fc.boolean(),
        (text, inline) => {
          // The word after a fence names its language.
          fc.pre(!text.includes('```'));
          expect(kept(seen(text, inline))).toBe(kept(text));
        },
      ),
      { seed: 1, numRuns: 600 },
    );
  });

  test.each(['> ab ', '- ', '[', '**a', '1. > ab '])(
    'thousands of nested "%s" are text',
    (sign) => {
      expect(seen(`${sign.repeat(5000)}end`)).toMatch(/end$/);
    },
  );
});

describe('a formula', () => {
  test('keeps what follows a percent sign, and a price', () => {
    expect(typeset(formula(r`50% \times $8`), false)).toMatch(/<mn>50<.*%.*×.*\$.*<mn>8</);
  });

  test.each([
    r`\sqrt{2} + \vec{v}`,
    r`\begin{align*} a &= 1 \\ &= 2 \end{align*}`,
    r`\begin{alignat}{2} a &= 1 \end{alignat}`,
    r`\overrightarrow{AB} \tag{1}`,
  ])('%s is set', (tex) => {
    for (const compact of [false, true])
      expect(typeset(formula(tex, true), compact)).toContain('katex');
  });

  test.each([
    r`\frac{1}{`,
    r`\nonsense`,
    r`\rule{9999em}{9999em}`,
    r`\kern-500em x`,
    r`\raisebox{90cm}{x}`,
    r`a \\[900em] b`,
    r`\def\a{\a\a}\a`,
    r`\newcommand{\a}{x}\a`,
    r`\href{javascript:alert(1)}{x}`,
    r`\includegraphics{https://example.com/a.png}`,
    r`\htmlStyle{position:fixed}{x}`,
    r`\begin{alignat}{999999999} a \end{alignat}`,
    r`\begin{alignedat}{1e9} a \end{alignedat}`,
    `${r`\sqrt{`.repeat(200)}x${'}'.repeat(200)}`,
  ])('%s is left as source', (tex) => {
    expect(typeset(formula(tex, true), false)).toBeNull();
  });
});

const data = process.env.THOUGHTSCOPE_PUBLIC_DATA ?? '';
test.skipIf(!data || !existsSync(data))('real solutions are set, and real prices are not', () => {
  const formulasIn = (file: string): Formula[] => {
    const strings = readFileSync(join(data, file), 'utf8').match(/"(?:[^"\\]|\\.)*"/g) ?? [];
    const pieces = strings.flatMap((text) => splitFormulas(JSON.parse(text)));
    return pieces.filter((piece) => piece.kind === 'formula');
  };
  const formulas = formulasIn('processbench/gsm8k.json');
  expect(formulas.length).toBeGreaterThan(1400);
  const broken = formulas.filter((it) => !typeset(it, false)).map(({ source }) => source);
  expect(broken.length).toBeLessThanOrEqual(1);
  expect(formulasIn('gsm8k/example_model_solutions.jsonl')).toEqual([]);
});
