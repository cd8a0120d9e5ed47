import type { Json, ModelRequest } from '@/lib/core';
import type { Habit } from './habits';
import type { Traits } from './presets';
import type { Provider } from './provider';
import { sentName } from './tool-names';

/** What some providers must be given back with a turn that called tools. */
export type Carry = {
  reasoning_content?: string;
  reasoning_details?: Json[];
  /** For each tool call, in order. */
  extra_content?: Json[];
};

export interface Sending {
  model: string;
  habits: ReadonlySet<Habit>;
  watched: boolean;
}

/** As many as every server that gives probabilities is known to allow. */
const FEW_ALTERNATIVES = 5;

/** Only what is needed: a strict server refuses a field that it does not know, `seed` included. */
export function requestBody(
  { traits, extraBody }: Provider,
  request: ModelRequest,
  { model, habits, watched }: Sending,
): Record<string, unknown> {
  const { temperature, maxTokens } = request;
  const tools = request.tools?.length ? request.tools : undefined;
  const n = habits.has('one-sample') ? 1 : Math.min(request.samples, traits.maxSamples ?? Infinity);
  const stop = habits.has('no-stop') ? [] : stopsFor(request.stop ?? [], traits);
  const stream = streams(traits, habits, watched);
  const body: Record<string, unknown> = {
    ...extraBody,
    model,
    messages: wireMessages(request, traits, habits),
  };
  if (n > 1) body.n = n;
  if (temperature !== undefined && !habits.has('no-temperature')) {
    body.temperature = Math.min(temperature, traits.maxTemperature ?? Infinity);
  }
  if (stop.length > 0) body.stop = stop;
  if (maxTokens && !habits.has('no-token-cap')) body[tokenCap(traits, habits)] = maxTokens;
  if (tools) {
    body.tools = tools.map(({ name, description, parameters }) => ({
      type: 'function',
      function: { name: sentName(name, tools), description, parameters },
    }));
    if (habits.has('no-reasoning')) body.reasoning_effort = 'none';
  } else {
    Object.assign(body, constraintOn(request, traits, habits));
  }
  if (request.alternatives && !habits.has('no-probabilities')) {
    const most = habits.has('few-alternatives') ? FEW_ALTERNATIVES : traits.maxAlternatives;
    body.logprobs = true;
    body.top_logprobs = Math.min(request.alternatives, most ?? Infinity);
  }
  if (stream) body.stream = true;
  if (stream && !habits.has('no-stream-options')) body.stream_options = { include_usage: true };
  return body;
}

/** llama.cpp refuses a schema and a grammar together, and the grammar is the more exact. */
function constraintOn(
  { replySchema: schema, replyGrammar: grammar }: ModelRequest,
  traits: Traits,
  habits: ReadonlySet<Habit>,
): object {
  // A grammar binds from the first token, so it would take a thinking model's thinking away.
  const suited = habits.has('takes-constraints') && !habits.has('thinks');
  if (grammar && (traits.grammar ?? suited) && !habits.has('no-grammar')) return { grammar };
  if (!schema || !(traits.jsonSchema ?? suited) || habits.has('no-schema')) return {};
  const format = { name: 'reply', strict: true, schema };
  return { response_format: { type: 'json_schema', json_schema: format } };
}

/**
 * A streamed reply without token counts can never be counted afterwards. So an unknown server is
 * first asked to stream only when somebody is watching.
 */
function streams({ stream }: Traits, habits: ReadonlySet<Habit>, watched: boolean): boolean {
  if (habits.has('no-stream')) return false;
  if (habits.has('only-streams')) return true;
  if (habits.has('uncounted-streams') && !habits.has('uncounted-replies')) return false;
  return stream ?? (watched || habits.has('streams-well'));
}

function stopsFor(stops: string[], { maxStops, wordStopsOnly }: Traits): string[] {
  return stops.filter((stop) => !wordStopsOnly || stop.trim() !== '').slice(0, maxStops);
}

function tokenCap({ tokenCap: usual = 'max_tokens' }: Traits, habits: ReadonlySet<Habit>): string {
  if (!habits.has('other-token-cap')) return usual;
  return usual === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens';
}

function wireMessages(
  { messages, tools = [] }: ModelRequest,
  traits: Traits,
  habits: ReadonlySet<Habit>,
): object[] {
  const carries = messages.map(({ carry }) => (tools.length > 0 ? (carry ?? {}) : {}) as Carry);
  // A turn that a person added has no thinking, nor has every turn of a model's.
  const wanted =
    habits.has('always-reasoning') ||
    traits.alwaysReasoning ||
    carries.some((carry) => carry.reasoning_content);
  return messages.map(({ role, content, toolCalls, toolCallId }, i) => {
    const { extra_content, ...thinking } = carries[i];
    if (wanted && tools.length > 0 && role === 'assistant') thinking.reasoning_content ??= '';
    const calls = toolCalls?.map(({ id, name, arguments: text }, place) => ({
      id,
      type: 'function',
      function: { name: sentName(name, tools), arguments: text },
      extra_content: extra_content?.[place] ?? undefined,
    }));
    return {
      role,
      content,
      ...(habits.has('no-carry') ? {} : thinking),
      tool_calls: calls?.length ? calls : undefined,
      tool_call_id: toolCallId,
    };
  });
}
