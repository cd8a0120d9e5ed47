import { useLayoutEffect, useRef, useState, type RefObject } from 'react';

const TOKENS = [
  'surface',
  'sunken',
  'line',
  'line-strong',
  'ink',
  'muted',
  'accent',
  'user',
  'good',
  'warn',
  'bad',
  'sans',
] as const;

/** The page's colours and typeface, which a canvas cannot inherit. */
export type Palette = Record<(typeof TOKENS)[number], string>;

export interface Brush {
  context: CanvasRenderingContext2D;
  palette: Palette;
}

/** Gives a canvas of this size a cleared brush after each render, and when the theme changes. */
export function usePainting(
  size: { width: number; height: number },
  paint: (brush: Brush) => void,
): RefObject<HTMLCanvasElement | null> {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [palette, setPalette] = useState<Palette>();
  useLayoutEffect(() => {
    const root = document.documentElement;
    const read = (): void => {
      const style = getComputedStyle(root);
      const entries = TOKENS.map((token) => [token, style.getPropertyValue(`--${token}`)]);
      setPalette(Object.fromEntries(entries));
    };
    const observer = new MutationObserver(read);
    observer.observe(root, { attributeFilter: ['data-theme'] });
    read();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const element = canvas.current;
    const context = element?.getContext('2d');
    if (!element || !context || !palette) return;
    const ratio = window.devicePixelRatio;
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    if (element.width !== width || element.height !== height)
      Object.assign(element, { width, height });
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, size.width, size.height);
    paint({ context, palette });
  });
  return canvas;
}
