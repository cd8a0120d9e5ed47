import type { Birth, SpeakerRole } from '@/lib/core';

export interface ToolResult {
  type: 'result';
  id?: string;
  name?: string;
  text: string;
  /** Left out when the source has no flag for it. */
  failed?: boolean;
  duration?: number;
}

export interface ToolCallPart {
  type: 'call';
  id?: string;
  name: string;
  arguments?: string;
  result?: ToolResult;
  /** The conversation of the sub-agent that it started. */
  subAgent?: ChatMessage[];
}

export type MessagePart = { type: 'text' | 'thinking'; text: string } | ToolCallPart | ToolResult;

/** One message of a conversation, whichever library wrote it. */
export interface ChatMessage extends Pick<Birth, 'usage' | 'duration' | 'error' | 'facts'> {
  role: SpeakerRole;
  name?: string;
  parts: MessagePart[];
  /** The earlier message that it follows, or null for none. The default is the one before it. */
  after?: ChatMessage | null;
}

export function isCall(part: MessagePart): part is ToolCallPart {
  return part.type === 'call';
}

export function messageText({ parts }: Pick<ChatMessage, 'parts'>): string {
  return parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n');
}
