import type { LlamaModel, Sequence } from './llama';
import { WorkerError, type SampleJob, type TokenChance, type WrittenSample } from './protocol';

/** A prompt is read in pieces of this many tokens, between which a stop is noticed. */
const PIECE = 128;

export interface Desk {
  model: Pick<LlamaModel, 'detokenize'>;
  sequence: Sequence;
  reusePrefix: boolean;
  grammar?: object;
  /** Resolves when the next token is to be written. */
  beat?(): Promise<void>;
  stopped(): boolean;
  onText(text: string): void;
}

/** Writes one sample. Only the part of the prompt that differs from the last one is read. */
export async function write(prompt: number[], job: SampleJob, desk: Desk): Promise<WrittenSample> {
  const { model, sequence } = desk;
  // The runtime drops the start of a full context without a word, so it is never filled.
  const room = sequence.contextSize - prompt.length - 2;
  if (room < 1) {
    throw new WorkerError({
      trouble: 'too-long',
      tokens: prompt.length,
      most: sequence.contextSize,
    });
  }
  await (desk.reusePrefix
    ? sequence.adaptStateToTokens(prompt.slice(0, -1), false)
    : sequence.clearHistory());
  const unread = (): number[] => prompt.slice(sequence.nextTokenIndex);
  while (unread().length > PIECE && !desk.stopped()) {
    await sequence.evaluateWithoutGeneratingNewTokens(unread().slice(0, PIECE));
  }

  const { temperature, seed, alternatives = 0, maxTokens = Infinity } = job;
  const probabilities = alternatives > 0;
  const written: WrittenSample = {
    text: '',
    finish: 'stop',
    inputTokens: prompt.length,
    outputTokens: 0,
  };
  if (desk.stopped()) return written;
  // Probabilities are reported after the cuts, so there are none when they are asked for.
  const cuts = probabilities ? { topK: 0, topP: 1 } : { topK: 40, topP: 0.95 };
  const sampling = { temperature, seed, ...cuts, grammarEvaluationState: desk.grammar };
  const tokens: number[] = [];
  for await (const next of sequence.evaluateWithMetadata(unread(), { probabilities }, sampling)) {
    written.outputTokens = tokens.push(next.token);
    // Thinking keeps its marks, and the space that joins it to the prompt.
    const whole = job.thinking
      ? model.detokenize(tokens, true, prompt.slice(-3))
      : model.detokenize(tokens);
    // A character may be spread over several tokens.
    const text = whole.replace(/\uFFFD+$/, '');
    const stops = job.stop.map((stop) => text.indexOf(stop)).filter((at) => at >= 0);
    written.text = text.slice(0, Math.min(text.length, ...stops));
    if (next.probabilities) {
      const chanceOf = chances(next.probabilities, temperature, model, prompt.slice(-3));
      const top_logprobs = [...next.probabilities.keys()].slice(0, alternatives).map(chanceOf);
      (written.logprobs ??= []).push({ ...chanceOf(next.token), top_logprobs });
    }
    desk.onText(written.text);
    if (stops.length > 0 || desk.stopped()) break;
    if (tokens.length >= maxTokens) return { ...written, finish: 'length' };
    if (tokens.length >= room) return { ...written, finish: 'model_context_window_exceeded' };
    await desk.beat?.();
  }
  return written;
}

/** The model's own probabilities: the runtime gives them after the temperature, which is undone. */
function chances(
  warmed: Map<number, number>,
  temperature: number,
  model: Desk['model'],
  before: number[],
): (token: number) => TokenChance {
  const power = temperature || 1;
  let total = 0;
  for (const probability of warmed.values()) total += probability ** power;
  return (token) => ({
    token: model.detokenize([token], true, before),
    logprob: Math.max(-9999, Math.log((warmed.get(token) ?? 0) ** power / total)),
  });
}
