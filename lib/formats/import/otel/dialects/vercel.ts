import { say, type Attributes } from '@/lib/core';
import { fieldsOf, firstText } from '@/lib/formats/import/agents/fields';
import { figureIn, attributeMessages, structured, type Dialect, type SpanFields } from './dialect';

const ADVICE = say(
  'To record it, set recordInputs and recordOutputs to true in experimental_telemetry.',
  '如需记录，请在 experimental_telemetry 中把 recordInputs 和 recordOutputs 设为 true。',
);

/** The Vercel AI SDK, versions 4 to 6. */
export const vercel: Dialect = ({ name, attributes: it }) => {
  const isOurs = Object.keys(it).some((key) => key.startsWith('ai.'));
  const role = isOurs ? roleOf(firstText(it['ai.operationId']) ?? name, it) : undefined;
  if (!role) return undefined;
  const content = it['ai.response.text'] ?? it['ai.response.object'] ?? it['ai.result.text'];
  const [reasoning, calls] = [it['ai.response.reasoning'], it['ai.response.toolCalls']];
  const reply = { role: 'assistant', content, reasoning, tool_calls: structured(calls) };
  return {
    role,
    prompt: attributeMessages(it['ai.prompt.messages'], 'user') ?? promptIn(it['ai.prompt']),
    replies: (content ?? reasoning ?? calls) === undefined ? undefined : [reply],
    model: firstText(it['ai.response.model'], it['ai.model.id']),
    requested: firstText(it['ai.model.id']),
    inputTokens: figureIn(it, 'ai.usage.inputTokens', 'ai.usage.promptTokens'),
    outputTokens: figureIn(it, 'ai.usage.outputTokens', 'ai.usage.completionTokens'),
    agent: firstText(it['ai.telemetry.functionId']),
    tool: firstText(it['ai.toolCall.name']),
    callId: firstText(it['ai.toolCall.id']),
    input: it['ai.toolCall.args'] ?? it['ai.toolCall.input'],
    output: it['ai.toolCall.result'] ?? it['ai.toolCall.output'],
    advice: ADVICE,
    endsLate: true,
  };
};

function roleOf(operation: string, it: Attributes): SpanFields['role'] {
  if (operation.startsWith('ai.toolCall') || 'ai.toolCall.name' in it) return 'tool';
  if (/\.do(Generate|Stream)\b/.test(operation) || 'ai.prompt.messages' in it) return 'model';
  if (/^ai\.(generate|stream)/.test(operation)) return 'agent';
  if (operation.startsWith('ai.')) return 'other';
  return 'ai.response.text' in it ? 'model' : undefined;
}

function promptIn(given: unknown): unknown[] | undefined {
  const { system, prompt, messages } = fieldsOf(structured(given));
  const asked = attributeMessages(messages ?? prompt, 'user');
  return asked && [...(attributeMessages(system, 'system') ?? []), ...asked];
}
