import { say } from '@/lib/core';
import { fieldsOf, firstText, type Fields } from '@/lib/formats/import/agents/fields';
import { figureIn, listUnder, lookUp, attributeMessages, structured } from './dialect';
import type { Dialect, SpanFields } from './dialect';

const ROLES: Record<string, SpanFields['role']> = {
  llm: 'model',
  tool: 'tool',
  retriever: 'tool',
  agent: 'agent',
};
const HIDDEN = '__REDACTED__';

const ADVICE = say(
  'To record it, unset OPENINFERENCE_HIDE_INPUTS, OPENINFERENCE_HIDE_OUTPUTS and the other OPENINFERENCE_HIDE_ variables, or their options in TraceConfig.',
  '如需记录，请取消 OPENINFERENCE_HIDE_INPUTS、OPENINFERENCE_HIDE_OUTPUTS 等以 OPENINFERENCE_HIDE_ 开头的变量，或 TraceConfig 中对应的选项。',
);

/** Arize's OpenInference conventions. */
export const openInference: Dialect = ({ name, attributes: it }) => {
  const kind = it['openinference.span.kind'];
  const inputTokens = figureIn(it, 'llm.token_count.prompt');
  const prompt = listUnder(it, 'llm.input_messages')?.map((message) => messageOf(message, 'user'));
  if ((kind ?? inputTokens ?? prompt) === undefined) return undefined;
  const role = kind === undefined ? 'model' : (lookUp(ROLES, kind) ?? 'other');
  const [input, output] = [shown(it['input.value']), shown(it['output.value'])];
  const replies = listUnder(it, 'llm.output_messages')?.map((one) => messageOf(one, 'assistant'));
  const documents = listUnder(it, 'retrieval.documents')?.map((one) => one['document.content']);
  const metadata = role === 'model' ? fieldsOf(structured(it.metadata)) : {};
  const isCall = role === 'model';
  return {
    role,
    prompt: prompt ?? (isCall ? attributeMessages(it['llm.prompts'] ?? input, 'user') : undefined),
    replies: replies ?? (isCall ? repliesIn(output) : undefined),
    model: firstText(it['llm.model_name']),
    requested: firstText(fieldsOf(structured(it['llm.invocation_parameters'])).model),
    inputTokens,
    outputTokens: figureIn(it, 'llm.token_count.completion'),
    cost: figureIn(it, 'llm.cost.total'),
    agent: firstText(it['agent.name'], metadata.lc_agent_name),
    tool: firstText(it['tool.name'], role === 'tool' ? name : undefined),
    callId: firstText(it['tool.id'], it['tool_call.id']),
    input,
    output: documents?.every((text) => typeof text === 'string') ? documents.join('\n\n') : output,
    advice: ADVICE,
  };
};

export function shown(value: unknown): unknown {
  return value === HIDDEN ? undefined : value;
}

/** Without flattened messages, the server's whole reply may stand in `output.value`. */
function repliesIn(output: unknown): unknown[] | undefined {
  const { choices } = fieldsOf(structured(output));
  if (!Array.isArray(choices)) return attributeMessages(output, 'assistant');
  return choices.map(fieldsOf).map((it) => it.message ?? { role: 'assistant', content: it.text });
}

function messageOf(it: Fields, role: string): Fields {
  const parts = listUnder(it, 'message.contents')?.map((part) => ({
    type: part['message_content.type'],
    text:
      shown(part['message_content.text']) ??
      (part['message_content.type'] === 'image' ? undefined : ''),
  }));
  const called = it['message.function_call_name'];
  return {
    role: it['message.role'] ?? role,
    name: it['message.name'],
    content: parts
      ? [...parts, onlyIfNew(it['message.content'], parts)]
      : shown(it['message.content']),
    tool_call_id: it['message.tool_call_id'],
    function_call: called && {
      name: called,
      arguments: it['message.function_call_arguments_json'],
    },
    tool_calls: listUnder(it, 'message.tool_calls')?.map((call) => ({
      id: call['tool_call.id'],
      name: call['tool_call.function.name'],
      arguments: shown(call['tool_call.function.arguments']),
    })),
  };
}

function onlyIfNew(content: unknown, parts: { type: unknown }[]): unknown {
  return parts.some(({ type }) => type === 'text') ? undefined : shown(content);
}
