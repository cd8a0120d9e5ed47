import type { Page } from '@playwright/test';
import gifenc from 'gifenc';
import { PNG } from 'pngjs';

export const SIZE = { width: 1280, height: 720 };
const CLEAR = 255;

interface Frame {
  png: Buffer;
  time: number;
}

/** Takes screenshots as fast as they come, until `act` is done. */
export async function film(page: Page, act: () => Promise<void>): Promise<Frame[]> {
  const frames: Frame[] = [];
  let rolling = true;
  const acting = act().finally(() => (rolling = false));
  while (rolling) frames.push({ png: await page.screenshot(), time: Date.now() });
  await acting;
  return frames;
}

/** One palette for all frames, and only the pixels that changed in each. */
export function toGif(frames: Frame[]): Uint8Array {
  const pixels = frames.map(({ png }) => PNG.sync.read(png).data);
  const some = Buffer.concat(pixels.filter((_, i) => i % 10 === 0));
  const palette = gifenc.quantize(new Uint8Array(some), CLEAR);
  const gif = gifenc.GIFEncoder();
  let before: Uint8Array | undefined;
  for (const [i, { time }] of frames.entries()) {
    const indexes: Uint8Array = gifenc.applyPalette(new Uint8Array(pixels[i]), palette);
    const changed = indexes.map((index, at) => (index === before?.[at] ? CLEAR : index));
    gif.writeFrame(changed, SIZE.width, SIZE.height, {
      ...{ transparent: true, transparentIndex: CLEAR, dispose: 1 },
      palette: before ? undefined : [...palette, ...Array(256 - palette.length).fill([0, 0, 0])],
      delay: (frames[i + 1]?.time ?? time + 3000) - time,
    });
    before = indexes;
  }
  gif.finish();
  return gif.bytes();
}
