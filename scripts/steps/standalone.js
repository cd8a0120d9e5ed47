import { readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import tailwind from '@tailwindcss/postcss';
import { build } from 'esbuild';
import postcss from 'postcss';
import { inModules, ROOT } from './run.js';

const FONT = '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2';

/** Modules that a page would carry and never use, with what stands in their place. */
const UNUSED = [
  // zod's messages in fifty languages, of which two are used.
  [
    /^\.\.\/locales\/index\.js$/,
    `export { default as en } from 'zod/v4/locales/en.js';
 export { default as zhCN } from 'zod/v4/locales/zh-CN.js';`,
  ],
  // It would add a style element, which the policy refuses, to lock a body that never scrolls.
  [/^react-style-singleton$/, 'export const styleSingleton = () => () => null;'],
];
const SANDBOX = [/^(@jitl\/)?quickjs-/, 'export {};'];

/** An export runs no search, so it needs no sandbox for a model's code. */
const PAGES = { viewer: [...UNUSED, SANDBOX], report: [...UNUSED, SANDBOX], site: UNUSED };
const ROUTER = './components/standalone/router.tsx';

function replacing(modules) {
  return {
    name: 'unused',
    setup(builder) {
      for (const [filter, contents] of modules) {
        builder.onResolve({ filter }, () => ({ path: contents, namespace: 'unused' }));
      }
      builder.onLoad({ filter: /^/, namespace: 'unused' }, ({ path }) => ({
        contents: path,
        resolveDir: ROOT,
      }));
    },
  };
}

async function baseStyle() {
  const from = join(ROOT, 'app', 'globals.css');
  const compiler = postcss(tailwind({ base: ROOT, optimize: true }));
  const { css } = await compiler.process(readFileSync(from, 'utf8'), { from });
  const font = `url(data:font/woff2;base64,${readFileSync(inModules(FONT), 'base64')})`;
  return `@font-face{font-family:'Inter Variable';font-weight:100 900;src:${font}}${css}`;
}

async function bundle(name) {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [`components/standalone/${name}.tsx`],
    outdir: 'unwritten',
    write: false,
    bundle: true,
    minify: true,
    charset: 'utf8',
    // Unless zod is told before its first schema, it tries `eval`, and Firefox logs the refusal.
    banner: { js: 'globalThis.__zod_globalConfig = { jitless: true };' },
    target: 'es2022',
    define: { 'process.env.NODE_ENV': '"production"' },
    // Every browser reads the first format of a font, so the fallbacks are left empty.
    loader: { '.woff2': 'dataurl', '.woff': 'empty', '.ttf': 'empty' },
    alias: { 'next/link': ROUTER, 'next/navigation': ROUTER },
    plugins: [replacing(PAGES[name])],
    logLevel: 'error',
  });
  const text = (extension) => outputFiles.find(({ path }) => path.endsWith(extension)).text;
  // esbuild escapes "</script", but "<!--" can also keep a script element from closing.
  return { script: text('.js').replaceAll('<!--', '\\x3C!--'), style: text('.css') };
}

/** The script and the styles of each page that works with no server: a run, a batch, the course. */
export async function buildStandalonePages(outdir = join(ROOT, 'dist', 'standalone')) {
  const names = Object.keys(PAGES);
  const [base, ...bundles] = await Promise.all([baseStyle(), ...names.map(bundle)]);
  await mkdir(outdir, { recursive: true });
  for (const [index, { script, style }] of bundles.entries()) {
    await writeFile(join(outdir, `${names[index]}.js`), script);
    await writeFile(join(outdir, `${names[index]}.css`), base + style);
  }
}
