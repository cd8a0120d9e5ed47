import type { ToolCall } from '@/lib/core';

/** How models write a call in their own markup, and within it each argument. */
const MARKUPS: [call: RegExp, argument: RegExp][] = [
  [
    /<function=([^<>\n]{1,200})>(.*?)(?=<\/function>|<function=|<\/tool_call>|$)/gs,
    /<parameter=([^<>\n]{1,200})>(.*?)(?=<\/parameter>|<parameter=|$)/gs,
  ],
  [
    /<[^<>\s]{0,20}invoke name=([^<>\n]{1,200})>(.*?)(?=<\/?[^<>\s]{0,20}invoke\b|$)/gs,
    /<[^<>\s]{0,20}parameter name=("[^"\n]{1,200}")[^<>]{0,40}>(.*?)(?=<\/?[^<>\s]{0,20}parameter\b|$)/gs,
  ],
  [
    /<tool_call>\s?([\w.-]{1,200})\s?(?=<arg_key>|<\/tool_call>)(.*?)(?=<\/?tool_call>|$)/gs,
    /<arg_key>([^<>]{1,200})<\/arg_key>\s{0,20}<arg_value>(.*?)(?=<\/arg_value>|$)/gs,
  ],
  [/\[TOOL_CALLS\]([\w.-]{1,200})(?:\[ARGS\]|(?=\{))(.*?)(?=\[TOOL_CALLS\]|$)/gs, /(?!)/g],
];

/** What stands around a call, and is no part of the thought before it. */
export const WRAPPING =
  /<[^<>\s]{0,20}(?:tool_calls?|function_calls|python_tag)\|?>|\[TOOL_CALLS\]\s?\[?|```\w*/g;

/** The calls that a server left in the text, because it does not parse this model's markup. */
export function callsInMarkup(body: string): { from: number; calls: ToolCall[] } | undefined {
  for (const [call, argument] of MARKUPS) {
    const matches = [...body.matchAll(call)];
    if (matches.length === 0) continue;
    const calls = matches.map(([, name, inside]) => {
      const named = [...inside.matchAll(argument)].map(([, key, it]) => [bare(key), valueOf(it)]);
      const given = named.length > 0 ? JSON.stringify(Object.fromEntries(named)) : inside.trim();
      return { id: '', name: bare(name), arguments: given || '{}' };
    });
    return { from: matches[0].index, calls };
  }
  return undefined;
}

function bare(name: string): string {
  return name.replace(/["']/g, '').trim();
}

/** A value may stand on lines of its own. Its first line's indent stays, for it may be code. */
function valueOf(text: string): string {
  return text.trimEnd().replace(/^\r?\n/, '');
}
