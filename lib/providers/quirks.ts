import { say, type Phrase } from '@/lib/core';
import type { ProviderFailure } from './failure';

/** Something that one model was found to need. Each is remembered while the process lives. */
export type ProviderQuirk =
  | 'one-sample'
  | 'no-temperature'
  | 'no-stop'
  | 'other-token-cap'
  | 'no-token-cap'
  | 'no-schema'
  | 'no-grammar'
  | 'takes-constraints'
  | 'thinks'
  | 'opens-unseen'
  | 'few-alternatives'
  | 'no-probabilities'
  | 'no-reasoning'
  | 'always-reasoning'
  | 'no-carry'
  | 'no-stream-options'
  | 'no-stream'
  | 'only-streams'
  | 'streams-well'
  | 'uncounted-streams'
  | 'uncounted-replies';

const leftOut = (name: string): Phrase =>
  say(`refuses ${name}, so requests go without it.`, `不接受 ${name}，因此请求中不再包含它。`);

/** The quirks that a run's owner should know of. Each follows the model's name. */
const NOTES: Partial<Record<ProviderQuirk, Phrase>> = {
  'one-sample': say(
    'cannot be relied on for several samples at once (n), so each is a request of its own.',
    '不能可靠地一次给出多个样本（n），因此每个样本单独请求。',
  ),
  'no-temperature': leftOut('temperature'),
  'no-stop': say(
    'refuses stop, or stops inside its thinking, so requests go without it.',
    '不接受 stop，或会在思考中途停止，因此请求中不再包含它。',
  ),
  'other-token-cap': say(
    'takes only one of max_tokens and max_completion_tokens, so the other name is used.',
    '只接受 max_tokens 与 max_completion_tokens 中的一个，已改用另一个名称。',
  ),
  'no-token-cap': say(
    'refuses both max_tokens and max_completion_tokens, so a reply has no length limit, and may pass a spending cap.',
    '不接受 max_tokens 和 max_completion_tokens，因此回复长度不受限制，可能超出花费上限。',
  ),
  'no-schema': leftOut('response_format'),
  'no-grammar': leftOut('grammar'),
  'no-probabilities': leftOut('logprobs'),
  'no-reasoning': say(
    'cannot reason and call tools at once, so reasoning_effort is none when it has tools.',
    '不能同时推理和调用工具，因此带工具的请求将 reasoning_effort 设为 none。',
  ),
  'no-stream': leftOut('stream'),
  'uncounted-streams': say(
    'gave no token counts with a streamed reply, so that usage is unknown.',
    '在流式回复中没有给出词元数，因此这部分用量未知。',
  ),
  'uncounted-replies': say(
    'does not report token counts, so usage is unknown.',
    '不报告词元数，因此用量未知。',
  ),
};

export function quirkNotes(model: string, quirks: ReadonlySet<ProviderQuirk>): Phrase[] {
  const current = [...quirks].filter(
    (quirk) => quirk !== 'other-token-cap' || !quirks.has('no-token-cap'),
  );
  const notes = current.flatMap((quirk) => NOTES[quirk] ?? []);
  return notes.map(({ en, zh }) => say(`${model} ${en}`, `${model} ${zh}`));
}

/** Each optional field, how a refusal names it, and the quirk that avoids it. */
const CONCESSIONS: [field: string, named: RegExp, quirk: ProviderQuirk][] = [
  ['n', /(?<![\w\\'’-])n(?![\w-])|'n'|n_cmpl|candidate|choices?\b/i, 'one-sample'],
  ['temperature', /temperature/i, 'no-temperature'],
  ['stop', /\bstop(_?sequences?)?\b/i, 'no-stop'],
  ['max_tokens', /max_tokens/i, 'other-token-cap'],
  ['max_completion_tokens', /max_completion_tokens/i, 'other-token-cap'],
  ['response_format', /response_format|json_schema/i, 'no-schema'],
  ['grammar', /grammar/i, 'no-grammar'],
  ['top_logprobs', /top_logprobs/i, 'few-alternatives'],
  ['logprobs', /log_?probs/i, 'no-probabilities'],
  ['tools', /reasoning_effort/i, 'no-reasoning'],
  ['stream_options', /stream_options|include_usage/i, 'no-stream-options'],
  ['stream', /\bstream(ing|ed)?\b/i, 'no-stream'],
];

/** After a fork to another model, a provider may refuse the thinking that the first one gave. */
const UNWANTED = /unsupported|not (?:supported|permitted|allowed)|unknown|unrecogni[sz]ed/i;

/** The quirk that a refusal asks for by naming a field of the request. */
export function namedQuirk(
  { detail, param }: ProviderFailure,
  sent: object,
  quirks: ReadonlySet<ProviderQuirk>,
): ProviderQuirk | undefined {
  const inRequest = CONCESSIONS.filter(([field]) => field in sent);
  const byParam = inRequest.filter(([field]) => field === param);
  const byName = inRequest.filter(([, named]) => named.test(`${param ?? ''} ${detail}`));
  const asked = [...byParam, ...byName].map(([, , quirk]) =>
    quirk === 'other-token-cap' && quirks.has(quirk) ? 'no-token-cap' : quirk,
  );
  if ('tools' in sent && /reasoning_(content|details)/.test(`${param} ${detail}`)) {
    asked.unshift(UNWANTED.test(detail) ? 'no-carry' : 'always-reasoning');
  }
  if (!('stream' in sent) && /\b(non-)?stream(ing)?\b/i.test(detail)) asked.push('only-streams');
  return asked.find((quirk) => !quirks.has(quirk));
}

/** What to try when a refusal names nothing: the fields that a minimal server lacks, in turn. */
export function guessedQuirk(sent: object): ProviderQuirk | undefined {
  const guesses = ['n', 'response_format', 'grammar', 'stream', 'logprobs'];
  const guess = guesses.find((field) => field in sent);
  return CONCESSIONS.find(([field]) => field === guess)?.[2];
}
