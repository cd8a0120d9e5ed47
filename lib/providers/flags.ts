import { say, type Phrase, type Sample } from '@/lib/core';

/** Why a sample is not whole, by its `finish_reason` and what it holds. */
export function flagOf(
  { text, reasoning, toolCalls }: Sample,
  finish?: string,
): Phrase | undefined {
  const empty = text.trim() === '' && !toolCalls;
  if (finish === 'length') {
    return empty && reasoning
      ? say(
          'The token limit cut the model off while it was still thinking. Raise maxTokens.',
          '模型还在思考时就达到了词元上限。请调高 maxTokens。',
        )
      : say('The reply was cut off at the token limit (length).', '回复在词元上限处被截断。');
  }
  if (finish === 'model_context_window_exceeded') {
    return say("The reply was cut off: the model's context is full.", '上下文已满，回复被截断。');
  }
  if (finish === 'content_filter' || finish === 'sensitive') {
    return say("The provider's content filter stopped the reply.", '回复被提供方的内容过滤拦截。');
  }
  if (!empty) return undefined;
  return reasoning
    ? say('The reply is empty: the model only thought.', '回复为空：模型只给出了思考过程。')
    : say('The reply is empty: it has no content.', '回复为空：没有任何内容。');
}
