import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const OUR_CODE = ['lib', 'components'].map((folder) =>
  join(fileURLToPath(new URL('.', import.meta.url)), folder),
);

/** What the layout needs, as one file. Each small page would otherwise bring its own copies. */
const ENTRANCE = {
  name: 'entrance',
  type: /^javascript/,
  test: (module, { chunkGraph }) =>
    Boolean(module.nameForCondition()) &&
    chunkGraph.getModuleChunks(module).some(({ name }) => name === 'app/layout'),
  priority: 20,
  enforce: true,
};

/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  // `npm run typecheck` does this, and a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  serverExternalPackages: [
    '@photostructure/sqlite',
    '@resvg/resvg-wasm',
    'fontkit',
    'pdfkit',
    // Figures are drawn on threads, from dist. A second MathJax here would only slow the build.
    '@mathjax/src',
    '@mathjax/mathjax-tex-font',
    '@modelcontextprotocol/sdk',
  ],
  // Next would otherwise take `webpack` below as a reason to build in one process.
  experimental: { webpackBuildWorker: true },
  webpack(webpack, { isServer, dev }) {
    if (isServer) return webpack;
    // No module of ours acts by being imported, so a page takes from an index only what it names.
    webpack.module.rules.push({ test: /\.tsx?$/, include: OUR_CODE, sideEffects: false });
    if (!dev) webpack.optimization.splitChunks.cacheGroups.entrance = ENTRANCE;
    return webpack;
  },
};

export default config;
