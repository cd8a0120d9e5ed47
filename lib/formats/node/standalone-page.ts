import { createHash } from 'node:crypto';
import { escapeXml } from '../export/drawing/to-svg';
import { readAsset } from './read-asset';

/** An exported run, an exported batch, or the course. Each is built from components/standalone. */
type PageKind = 'viewer' | 'report' | 'site';

/** How a page that thoughtscope wrote is told from anyone else's. */
export function generatorTag(kind: PageKind): string {
  return `<meta name="generator" content="thoughtscope ${kind}">`;
}

/** One file that holds its script, its styles and its data (or that data's JSON), and can make no request. */
export async function standalonePage(
  kind: PageKind,
  title: string,
  data: object | string,
): Promise<string> {
  const [script, style] = await Promise.all([`${kind}.js`, `${kind}.css`].map(readText));
  // The course checks a model's code in QuickJS, which is WebAssembly.
  const wasm = kind === 'site' ? " 'wasm-unsafe-eval'" : '';
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}${wasm}`,
    `style-src ${hashOf(style)}`,
    'img-src data: blob:',
    'font-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${generatorTag(kind)}
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeXml(title)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. 本页面需要 JavaScript。</noscript>
<div id="page"></div>
<script type="application/json" id="data">${asInertJson(data)}</script>
<script>${script}</script>
</body>
</html>
`;
}

async function readText(name: string): Promise<string> {
  return new TextDecoder().decode(await readAsset(name));
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

/** With no "<" in it, no text can close the element or open a comment. */
function asInertJson(data: object | string): string {
  return (typeof data === 'string' ? data : JSON.stringify(data)).replace(
    /[<\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
