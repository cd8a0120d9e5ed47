/** Runs in the page, ours or the baseline, and drives both with the same events. */

const frame = (): Promise<number> =>
  new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));

function element<T extends HTMLElement>(selector: string): T {
  const found = document.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

function transform(): DOMMatrix {
  return new DOMMatrix(element('.react-flow__viewport').style.transform);
}

function pointer(dx = 0, dy = 0): MouseEventInit {
  const { x, y, width, height } = element('.react-flow__pane').getBoundingClientRect();
  const at = { clientX: x + width / 2 + dx, clientY: y + height / 2 + dy };
  return { ...at, bubbles: true, cancelable: true, view: window };
}

function zoomBy(factor: number): void {
  // React Flow doubles the zoom for every 500 pixels that the wheel turns.
  const turn = { ...pointer(), deltaY: -500 * Math.log2(factor) };
  element('.react-flow__pane').dispatchEvent(new WheelEvent('wheel', turn));
}

/** The time of each frame, with one move made in each. It fails if the view does not follow. */
async function timeMoves(count: number, move: (index: number) => void): Promise<number[]> {
  const times: number[] = [];
  const views = new Set<string>();
  let last = await frame();
  for (let index = 0; index < count; index++) {
    move(index);
    const now = await frame();
    times.push(now - last);
    views.add(String(transform()));
    last = now;
  }
  if (views.size < count / 3) throw new Error('The view did not move.');
  return times;
}

async function painted(selector: string): Promise<number> {
  while (!document.querySelector(selector)) await frame();
  await frame();
  return frame();
}

/** Milliseconds from navigation until a tree of this size is on screen, and until it can be moved. */
async function opening(thoughts: number): Promise<{ firstPaint: number; movable: number }> {
  const tree = `[data-thoughts="${thoughts}"] [data-ready]`;
  const [firstPaint, movable] = await Promise.all([
    painted(`${tree} :is([data-far], .react-flow__node)`),
    painted(`${tree} .react-flow__pane`),
  ]);
  return { firstPaint, movable };
}

async function panAndZoom(frames: number): Promise<number[]> {
  const half = frames / 2;
  const away = (index: number): number => half - Math.abs(half - index - 1);
  element('.react-flow__pane').dispatchEvent(new MouseEvent('mousedown', pointer()));
  const pans = await timeMoves(frames, (index) => {
    window.dispatchEvent(new MouseEvent('mousemove', pointer(away(index), away(index) * 8)));
  });
  window.dispatchEvent(new MouseEvent('mouseup', pointer()));
  const zooms = await timeMoves(frames, (index) => zoomBy(index < half ? 1.01 : 1 / 1.01));
  return [...pans, ...zooms];
}

/** Zooms in on the middle, and gives the number of cards that are then in the DOM. */
async function zoomTo(zoom: number): Promise<number> {
  zoomBy(zoom / transform().a);
  for (let rest = 0; rest < 15; rest++) await frame();
  return document.querySelectorAll('.react-flow__node').length;
}

/** Moves the timeline to each share of its length. Gives each seek's time, and each frame's. */
async function scrub(shares: number[]): Promise<{ seeks: number[]; frames: number[] }> {
  const slider = element<HTMLInputElement>('input[type=range][aria-label=Timeline]');
  const shown = (): string | undefined => element('[data-thoughts]').dataset.thoughts;
  const [seeks, frames]: number[][] = [[], []];
  for (const share of shares) {
    const [before, start] = [shown(), await frame()];
    slider.valueAsNumber = Math.round(share * Number(slider.max));
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    let last = start;
    for (let drawn = false; !drawn;) {
      drawn = shown() !== before;
      const now = await frame();
      frames.push(now - last);
      last = now;
      if (now - start > 30_000) throw new Error('The timeline did not move.');
    }
    seeks.push(last - start);
  }
  return { seeks, frames };
}

/** Scrolls a trace's text down as fast as a wheel, a step in each frame. */
async function scrollText(frames: number): Promise<void> {
  const text = element('[data-full-text]');
  const start = text.scrollTop;
  for (let step = 0; step < frames; step++) {
    text.scrollTop += 60;
    await frame();
  }
  if (text.scrollTop === start) throw new Error('The text did not scroll.');
}

const probe = { opening, panAndZoom, zoomTo, scrub, scrollText };

declare global {
  interface Window {
    probe: typeof probe;
  }
}
window.probe = probe;

export {};
