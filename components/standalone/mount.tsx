import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { ignoreSecondPresses } from '@/lib/client/presses';

/** Draws a stand-alone page from the data that its file holds. */
export function mount<Data>(draw: (data: Data) => ReactNode | Promise<ReactNode>): void {
  const data: Data = JSON.parse(document.getElementById('data')!.textContent);
  document.body.className = 'bg-canvas font-sans text-ink antialiased';
  ignoreSecondPresses();
  const root = createRoot(document.getElementById('page')!);
  void Promise.resolve(draw(data)).then((page) => root.render(page));
}
