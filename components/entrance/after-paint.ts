/** One frame draws, and the browser may take two more to put that on the screen. */
const FRAMES = 3;

/** Acts once what has been drawn so far can be seen. Gives a way to cancel. */
export function afterPaint(act: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let frame = 0;
  const wait = (frames: number): void => {
    if (frames === 0) timer = setTimeout(act);
    else frame = requestAnimationFrame(() => wait(frames - 1));
  };
  wait(FRAMES);
  return () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
}
