import { say } from '@/lib/core';
import { finalAnswer } from '@/lib/reasoning';

export const EMPTY_REPLY = say('The reply is empty.', '回复是空的。');

/** What follows the last "Answer:", or the whole text when it has no such label. */
export function shortAnswerIn(text: string): string {
  return finalAnswer(text)?.text || text;
}
