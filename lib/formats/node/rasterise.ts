import { initWasm, Resvg } from '@resvg/resvg-wasm';
import assets from './assets.json';
import { fitFonts } from './fit-fonts';
import { loadFonts } from './fonts';
import { withResolution } from './png-resolution';
import { readAsset } from './read-asset';

// The renderer may be started once in a process, and Next gives each route its own copy of this file.
const shared = globalThis as { thoughtscopeFonts?: Promise<Uint8Array[]> };

async function start(): Promise<Uint8Array[]> {
  const { files } = await loadFonts();
  await initWasm(await readAsset(assets.renderer));
  return files;
}

/** Draws an SVG with the shipped fonts alone, so that the pixels are the same on every machine. */
export async function rasterise(svg: string, dpi?: number): Promise<Uint8Array<ArrayBuffer>> {
  const fontBuffers = await (shared.thoughtscopeFonts ??= start());
  const renderer = new Resvg(fitFonts(svg), { font: { fontBuffers, defaultFontFamily: 'Inter' } });
  try {
    const image = renderer.render();
    const png = new Uint8Array(image.asPng());
    image.free();
    return dpi ? withResolution(png, dpi) : png;
  } finally {
    renderer.free();
  }
}
