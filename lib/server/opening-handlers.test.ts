import { expect, test } from 'vitest';
import { listPins, pinFile } from '@/lib/diagnosis';
import { getExample, importPins } from './opening-handlers';
import { openTestHost } from './testing/open-test-host';

const PIN = {
  ...{ id: 'a-1', task: 'question', input: 'Why?', language: 'en', expect: 'kept' },
  rule: { threshold: 0.5 },
  thoughts: [
    { id: 0, parents: [], kind: 'problem', text: 'Why?' },
    { id: 1, parents: [0], kind: 'step', text: 'Because.' },
  ],
  node: 1,
  rivals: [1],
};

test('a file of pins is added once, and whole or not at all', async () => {
  const host = openTestHost();
  const send = async (pins) => {
    const body = JSON.stringify(pinFile(pins));
    const request = new Request('http://localhost', { method: 'POST', body });
    return (await importPins({ host, request })).json();
  };
  await expect(send([PIN, { ...PIN, id: 'b-1', node: 7 }])).rejects.toThrow(/^pins\.1: "node"/);
  expect(listPins(host.workspace)).toEqual([]);
  expect(await send([PIN])).toEqual({ pins: 1, added: 1 });
  expect(await send([{ ...PIN, expect: 'cut' }])).toEqual({ pins: 1, added: 0 });
  expect(listPins(host.workspace)).toMatchObject([PIN]);
});

test('only the example data files are served', async () => {
  const served = await getExample({ params: { name: 'hands.csv' } });
  expect(await served.text()).toMatch(/^numbers\n4 5 6 10/);
  for (const name of ['../package.json', 'agent.py', 'missing.csv']) {
    await expect(getExample({ params: { name } })).rejects.toMatchObject({ code: 'not_found' });
  }
});
