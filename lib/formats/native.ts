import { say } from '@/lib/core';

/** The heading of thoughtscope's own JSON file. The events and the calls follow it. */
export const NATIVE_FORMAT = 'thoughtscope';
export const NATIVE_VERSION = 1;

export const PROMPTS_LEFT_OUT = say(
  'Prompts and raw replies were left out before this was shared.',
  '分享之前已去掉提示词和原始回复。',
);
