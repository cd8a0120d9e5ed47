import { PlainError, say } from '@/lib/core';

const TOO_LARGE = say(
  'This browser cannot draw so large a PNG. Choose SVG.',
  '浏览器无法绘制这么大的 PNG，请改用 SVG。',
);

/** Has the browser draw an SVG as a PNG, at a multiple of the size that it states. */
export async function rasteriseInBrowser(svg: Blob, scale = 1): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = document.createElement('canvas');
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new PlainError(TOO_LARGE);
  return png;
}
