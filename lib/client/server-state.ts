import { create } from 'zustand';
import { say, type Phrase } from '@/lib/core';

/** Whether the last request had an answer. While it has not, the page keeps asking. */
export const useServerAnswers = create<boolean>(() => true);

export const UNREACHABLE = say(
  'The server does not answer. Check that thoughtscope is still running, and try again.',
  '服务器没有响应。请确认 thoughtscope 仍在运行，然后重试。',
);

const BACK = say(
  'The server was away just then, and is back. Try again.',
  '刚才连不上服务器，现在已恢复。请重试。',
);

/** A message outlives its moment, and what it refused is still to be done. */
export function upToDate(phrase: Phrase, answers: boolean): Phrase {
  return answers && phrase === UNREACHABLE ? BACK : phrase;
}
