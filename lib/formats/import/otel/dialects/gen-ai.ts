import { say } from '@/lib/core';
import { firstText } from '@/lib/formats/import/agents/fields';
import {
  figureIn,
  lookUp,
  attributeMessages,
  structured,
  type Dialect,
  type SpanFields,
} from './dialect';

const ROLES: Record<string, SpanFields['role']> = {
  chat: 'model',
  text_completion: 'model',
  generate_content: 'model',
  execute_tool: 'tool',
  retrieval: 'tool',
  invoke_agent: 'agent',
  invoke_workflow: 'agent',
  create_agent: 'other',
  execute_task: 'other',
  embeddings: 'other',
};

const ADVICE = say(
  'To record it, start the program with OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY and OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental, or use your framework’s own switch. Content that is sent as logs is not read.',
  '如需记录，请在启动程序时设置 OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY 和 OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental，或使用框架自己的开关。以日志形式发送的内容不会被读取。',
);

/** OpenTelemetry's own conventions for generative AI, with the names that they had before. */
export const genAi: Dialect = ({ attributes: it }) => {
  if (!Object.keys(it).some((key) => key.startsWith('gen_ai.'))) return undefined;
  const prompt = attributeMessages(it['gen_ai.input.messages'] ?? it['gen_ai.prompt'], 'user');
  const replies = attributeMessages(
    it['gen_ai.output.messages'] ?? it['gen_ai.completion'],
    'assistant',
  );
  const instructions = structured(it['gen_ai.system_instructions']);
  const model = firstText(it['gen_ai.response.model'], it['gen_ai.request.model']);
  const tool = firstText(it['gen_ai.tool.name']);
  const inputTokens = figureIn(it, 'gen_ai.usage.input_tokens', 'gen_ai.usage.prompt_tokens');
  const isCall = (model ?? prompt ?? replies ?? inputTokens) !== undefined;
  return {
    role:
      lookUp(ROLES, it['gen_ai.operation.name']) ?? (tool ? 'tool' : isCall ? 'model' : undefined),
    prompt: instructions ? [{ role: 'system', content: instructions }, ...(prompt ?? [])] : prompt,
    replies,
    model,
    requested: firstText(it['gen_ai.request.model']),
    inputTokens,
    outputTokens: figureIn(it, 'gen_ai.usage.output_tokens', 'gen_ai.usage.completion_tokens'),
    cost: figureIn(it, 'gen_ai.usage.cost', 'gen_ai.usage.total_cost', 'operation.cost'),
    agent: firstText(it['gen_ai.agent.name']),
    tool,
    callId: firstText(it['gen_ai.tool.call.id']),
    // The last names are Pydantic AI's, from before the conventions had any.
    input:
      it['gen_ai.tool.call.arguments'] ?? it['gen_ai.retrieval.query.text'] ?? it.tool_arguments,
    output: it['gen_ai.tool.call.result'] ?? it['gen_ai.retrieval.documents'] ?? it.tool_response,
    advice: ADVICE,
  };
};
