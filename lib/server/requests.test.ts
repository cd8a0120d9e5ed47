import { expect, it } from 'vitest';
import { readBytes, readJsonBody } from './requests';

const post = (body) => new Request('http://localhost', { method: 'POST', body, duplex: 'half' });

it('stops reading a body without end at the limit', async () => {
  const endless = new ReadableStream({ pull: (it) => it.enqueue(new Uint8Array(65_536)) });
  await expect(readBytes(post(endless), 2 ** 20)).rejects.toMatchObject({ code: 'too_large' });
});

it.each([
  ['empty', ''],
  ['not JSON', '{"task": '],
  ['nests deeper', '['.repeat(50_000) + ']'.repeat(50_000)],
])('refuses a body, saying "%s"', async (cause, body) => {
  await expect(readJsonBody(post(body))).rejects.toThrow(cause);
});
