import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/** Four characters a token, and at most 20,000 tokens a second. */
const [TOKEN, BURST, REST_MS] = [4, 100, 5];

export interface StreamedReply {
  reasoning_content?: string;
  content: string;
}

/** Gives `work` the address of a loopback model, which streams what `replyTo` makes of a request. */
export async function withStreamingModel<T>(
  replyTo: (request: string) => StreamedReply,
  work: (url: string) => Promise<T>,
): Promise<T> {
  const model = createServer(async (request, response) => {
    const send = (delta: object, finish_reason?: string): unknown =>
      response.write(`data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`);
    const reply = replyTo(await readText(request));
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    for (const [field, text] of Object.entries(reply)) {
      for (let at = 0; at < text.length; at += TOKEN) {
        send({ [field]: text.slice(at, at + TOKEN) });
        if (at % (TOKEN * BURST) === 0) await sleep(REST_MS);
      }
    }
    send({}, 'stop');
    response.end();
  });
  await once(model.listen(0, '127.0.0.1'), 'listening');
  try {
    return await work(`http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`);
  } finally {
    model.close();
  }
}
