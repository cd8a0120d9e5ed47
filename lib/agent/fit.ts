import type { OutsideEvent, OutsideThought } from '@/lib/core';

/** The app takes 200,000 characters, and the note of what was cut needs room. */
const TEXT_LENGTH = 199_900;

/** An event that the app will take, which says where it differs from the one that was given. */
export function fitted(event: OutsideEvent): OutsideEvent {
  if (event.type === 'update') return event;
  const { why } = event;
  const inBoth = typeof why === 'object' && why?.en !== undefined;
  const fit = {
    ...event,
    why: inBoth ? { en: fitText(why.en), zh: optionalText(why.zh) } : optionalText(why),
  };
  if (fit.type === 'expand') return { ...fit, thoughts: fit.thoughts.map(fittedThought) };
  if (fit.type === 'score') return { ...fit, ...fittedScore(fit.score) };
  return fit.type === 'end' ? { ...fit, answer: optionalText(fit.answer) } : fit;
}

export function fitText(value: unknown): string {
  const text = typeof value === 'string' ? value : written(value);
  const over = text.length - TEXT_LENGTH;
  if (over > 0) return `${text.slice(0, TEXT_LENGTH)}… (${over} more characters)`;
  return text || '(empty)';
}

function written(value: unknown): string {
  if (typeof value !== 'object' || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value) ?? String(value);
  } catch {
    return '(a value that cannot be shown)';
  }
}

function optionalText(value: unknown): string | undefined {
  return value === undefined ? undefined : fitText(value);
}

function fittedThought(thought: string | OutsideThought): string | OutsideThought {
  if (typeof thought !== 'object' || thought === null || !('text' in thought)) {
    return fitText(thought);
  }
  const { text, score, error, duration, usage } = thought;
  return {
    ...thought,
    ...fittedScore(score),
    text: fitText(text),
    error: optionalText(error),
    duration: figure(duration),
    usage: usage && {
      ...usage,
      inputTokens: figure(usage.inputTokens),
      outputTokens: figure(usage.outputTokens),
      cost: figure(usage.cost),
    },
  };
}

/** A score that is off the scale is not bent onto it: the page gets only the figure. */
function fittedScore(
  score?: number | null,
): Pick<OutsideThought, 'raw'> & { score: number | null } {
  if (score === undefined || score === null) return { score: null };
  if (score >= 0 && score <= 1) return { score };
  return { score: null, raw: Number.isFinite(score) ? score : String(score).slice(0, 200) };
}

function figure(value?: number): number | undefined {
  return Number.isFinite(value) && value! >= 0 ? value : undefined;
}
