import type { Json, ModelRequest } from '@/lib/core';
import type { ProviderQuirk } from './quirks';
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
  quirks: ReadonlySet<ProviderQuirk>;
  watched: boolean;
}

/** As many as every server that gives probabilities is known to allow. */
const FEW_ALTERNATIVES = 5;

/** Only what is needed: a strict server refuses a field that it does not know, `seed` included. */
export function requestBody(
  { traits, extraBody }: Provider,
  request: ModelRequest,
  { model, quirks, watched }: Sending,
): Record<string, unknown> {
  const { temperature, maxTokens } = request;
  const tools = request.tools?.length ? request.tools : undefined;
  const n = quirks.has('one-sample') ? 1 : Math.min(request.samples, traits.maxSamples ?? Infinity);
  const stop = quirks.has('no-stop') ? [] : stopsFor(request.stop ?? [], traits);
  const stream = streams(traits, quirks, watched);
  const body: Record<string, unknown> = {
    ...extraBody,
    model,
    messages: wireMessages(request, traits, quirks),
  };
  if (n > 1) body.n = n;
  if (temperature !== undefined && !quirks.has('no-temperature')) {
    body.temperature = Math.min(temperature, traits.maxTemperature ?? Infinity);
  }
  if (stop.length > 0) body.stop = stop;
  if (maxTokens && !quirks.has('no-token-cap')) body[tokenCap(traits, quirks)] = maxTokens;
  if (tools) {
    body.tools = tools.map(({ name, description, parameters }) => ({
      type: 'function',
      function: { name: sentName(name, tools), description, parameters },
    }));
    if (quirks.has('no-reasoning')) body.reasoning_effort = 'none';
  } else {
    Object.assign(body, constraintOn(request, traits, quirks));
  }
  if (request.alternatives && !quirks.has('no-probabilities')) {
    const most = quirks.has('few-alternatives') ? FEW_ALTERNATIVES : traits.maxAlternatives;
    body.logprobs = true;
    body.top_logprobs = Math.min(request.alternatives, most ?? Infinity);
  }
  if (stream) body.stream = true;
  if (stream && !quirks.has('no-stream-options')) body.stream_options = { include_usage: true };
  return body;
}

/** llama.cpp refuses a schema and a grammar together, and the grammar is the more exact. */
function constraintOn(
  { replySchema: schema, replyGrammar: grammar }: ModelRequest,
  traits: Traits,
  quirks: ReadonlySet<ProviderQuirk>,
): object {
  // A grammar binds from the first token, so it would take a thinking model's thinking away.
  const suited = quirks.has('takes-constraints') && !quirks.has('thinks');
  if (grammar && (traits.grammar ?? suited) && !quirks.has('no-grammar')) return { grammar };
  if (!schema || !(traits.jsonSchema ?? suited) || quirks.has('no-schema')) return {};
  const format = { name: 'reply', strict: true, schema };
  return { response_format: { type: 'json_schema', json_schema: format } };
}

/**
 * A streamed reply without token counts can never be counted afterwards. So an unknown server is
 * first asked to stream only when somebody is watching.
 */
function streams(
  { stream }: Traits,
  quirks: ReadonlySet<ProviderQuirk>,
  watched: boolean,
): boolean {
  if (quirks.has('no-stream')) return false;
  if (quirks.has('only-streams')) return true;
  if (quirks.has('uncounted-streams') && !quirks.has('uncounted-replies')) return false;
  return stream ?? (watched || quirks.has('streams-well'));
}

function stopsFor(stops: string[], { maxStops, wordStopsOnly }: Traits): string[] {
  return stops.filter((stop) => !wordStopsOnly || stop.trim() !== '').slice(0, maxStops);
}

function tokenCap(
  { tokenCap: usual = 'max_tokens' }: Traits,
  quirks: ReadonlySet<ProviderQuirk>,
): string {
  if (!quirks.has('other-token-cap')) return usual;
  return usual === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens';
}

function wireMessages(
  { messages, tools = [] }: ModelRequest,
  traits: Traits,
  quirks: ReadonlySet<ProviderQuirk>,
): object[] {
  const carries = messages.map(({ carry }) => (tools.length > 0 ? (carry ?? {}) : {}) as Carry);
  // A turn that a person added has no thinking, nor has every turn of a model's.
  const wanted =
    quirks.has('always-reasoning') ||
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
      ...(quirks.has('no-carry') ? {} : thinking),
      tool_calls: calls?.length ? calls : undefined,
      tool_call_id: toolCallId,
    };
  });
}
