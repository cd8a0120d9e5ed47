import { expect, test } from 'vitest';
import { describeImporter } from '../testing/describe-importer';
import { bytesOf } from '../testing/files';
import { SAMPLES } from '../testing/samples';
import { importerFor, IMPORTERS } from './importers';
import { openFile } from './open-file';

const THINKING = 'Okay, I need 17 times 3. That is 51. Let me check: 51 / 3 = 17.';
const CHAT = [
  { role: 'user', content: 'What is 17 times 3?' },
  {
    role: 'assistant',
    tool_calls: [{ id: 'a', function: { name: 'multiply', arguments: '{"a":17,"b":3}' } }],
  },
  { role: 'tool', tool_call_id: 'a', content: '51' },
  { role: 'assistant', content: 'It is 51.' },
];
const SESSION = [CHAT[0], CHAT[3]].map((message, index) => ({
  type: message.role,
  uuid: `u${index}`,
  parentUuid: index ? `u${index - 1}` : null,
  sessionId: 's',
  message,
}));
const span = (spanId: string, name: string, parentSpanId?: string) => ({
  traceId: 'a'.repeat(32),
  spanId: spanId.repeat(16),
  parentSpanId: parentSpanId?.repeat(16),
  name,
  startTimeUnixNano: `${spanId}000000000`,
  endTimeUnixNano: '9000000000',
});

const FORMATS: [title: string, format: string, sample: unknown][] = [
  ...Object.entries(SAMPLES).map(([format, sample]) => [format, format, sample]),
  [
    'otlp',
    'otlp',
    {
      resourceSpans: [{ scopeSpans: [{ spans: [span('1', 'plan'), span('2', 'look up', '1')] }] }],
    },
  ],
  [
    'inspect',
    'inspect',
    {
      status: 'success',
      eval: { task: 'sums', model: 'm' },
      samples: [{ id: 1, epoch: 1, messages: CHAT }],
    },
  ],
  ['claude-code', 'claude-code', SESSION.map((line) => JSON.stringify(line)).join('\n')],
  ['messages', 'messages', CHAT],
  ['a text that thinks', 'thinking', `<think>${THINKING}</think>It is 51.`],
  [
    'a saved reply',
    'thinking',
    { choices: [{ message: { role: 'assistant', reasoning_content: THINKING, content: '51' } }] },
  ],
];

for (const [title, format, sample] of FORMATS) describeImporter(title, format, sample);

test('every importer of other programs’ files has a sample here', () => {
  const tried = FORMATS.map(([, , it]) => importerFor(openFile(bytesOf(it), '', {}).file)?.id);
  const others = IMPORTERS.map(({ id }) => id).filter((id) => !id.startsWith('thoughtscope'));
  expect(new Set(tried)).toEqual(new Set(others));
});
