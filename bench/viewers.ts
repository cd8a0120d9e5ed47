import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Viewer {
  response: IncomingMessage;
  last: number;
  /** Events that did not follow the one before. */
  faults: number;
  bytes: number;
}

export async function watch(address: string): Promise<Viewer> {
  const [response] = (await once(get(address, { agent: false }), 'response')) as [IncomingMessage];
  const viewer = { response, last: 0, faults: 0, bytes: 0 };
  let rest = '';
  response.setEncoding('latin1').on('data', (chunk: string) => {
    const text = rest + chunk;
    const end = text.lastIndexOf('\n');
    for (
      let at = text.indexOf('\nid: ');
      at >= 0 && at < end;
      at = text.indexOf('\nid: ', at + 1)
    ) {
      const id = parseInt(text.slice(at + 5, at + 16));
      if (id !== viewer.last + 1) viewer.faults += 1;
      viewer.last = id;
    }
    viewer.bytes += chunk.length;
    rest = text.slice(Math.max(0, end));
  });
  return viewer;
}

export async function caughtUp(viewers: Viewer[], seq: number): Promise<void> {
  while (viewers.some(({ last, response }) => last < seq && !response.destroyed)) await sleep(20);
}
