/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  // `npm run typecheck` does this, and a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  serverExternalPackages: [
    '@photostructure/sqlite',
    '@resvg/resvg-wasm',
    '@modelcontextprotocol/sdk',
  ],
};

export default config;
