import type { Json, ToolCall } from '@/lib/core';
import { finalAnswer, findJson, replyBody } from '@/lib/reasoning';
import { callsInMarkup, WRAPPING } from './call-markup';

/** What a reply in text says: a thought, and then a call or an answer. */
export interface TextTurn {
  thought: string;
  call?: ToolCall;
  /** Further calls made at the same time, which only a model's own markup can say. */
  others?: ToolCall[];
  answer?: string;
  /** What the model wrote after its action, before any tool had run. */
  invented?: string;
}

interface Section {
  label: keyof typeof LABELS;
  from: number;
  text: string;
}

const LABELS = {
  input: 'action[ _]?input|(?:行动|动作)(?:输入|参数)',
  action: 'action|行动|动作',
  thought: 'thought|思考|想法',
  observation: 'observation|观察(?:结果)?',
  answer: 'final answer|answer|(?:最终)?答案',
};
const NAMED = Object.entries(LABELS).map(([label, words]) => `(?<${label}>${words})`);
const LABEL = new RegExp(
  String.raw`(?:^[ \t>#*-]{0,8}|(?<=[.!?] |[。！？]))(?:${NAMED.join('|')})(?: ?\d{1,3})?\*{0,2} ?[:：](?:\*\*)?`,
  'gim',
);
const NO_ACTION = /^(?:none|n\/a|无|$)/i;
const FINISH = /^(?:finish|final[ _]?answer)$/i;

export function readTextTurn(raw: string): TextTurn {
  const body = replyBody(raw).text;
  const marked = callsInMarkup(body);
  const before = marked && leadIn(body.slice(0, marked.from).replace(WRAPPING, ''));
  if (marked && before && before.at < 0) {
    const [call, ...others] = marked.calls;
    return { ...turnWith(before.thought, call), others };
  }
  const { sections, at, thought } = leadIn(body);
  if (at < 0) return withoutLabels(body, thought);
  if (sections[at].label === 'answer') return { thought, answer: sections[at].text };

  const input = sections[at + 1]?.label === 'input' ? sections[at + 1] : undefined;
  const tail = sections[at + (input ? 2 : 1)];
  const call = callIn(sections[at].text, input?.text);
  return turnWith(thought, call, tail && body.slice(tail.from).trim());
}

/** The place of the first action or answer among the sections, and the thought that leads to it. */
function leadIn(body: string): { sections: Section[]; at: number; thought: string } {
  const sections = sectionsOf(body);
  const at = sections.findIndex(
    ({ label, text }) => label === 'answer' || (label === 'action' && !NO_ACTION.test(text)),
  );
  const said = (at < 0 ? sections : sections.slice(0, at)).filter((it) => it.label === 'thought');
  const thought = said.map(({ text }) => text).join('\n');
  return { sections, at, thought: thought.trim() };
}

/** Some models finish by calling a tool of that name. */
function turnWith(thought: string, call: ToolCall, invented?: string): TextTurn {
  if (FINISH.test(call.name)) return { thought, answer: call.arguments.replace(/^"(.*)"$/s, '$1') };
  return { thought, call, invented };
}

/** Text before the first label is a thought, since a prompt often ends with "Thought:". */
function sectionsOf(body: string): Section[] {
  const matches = [...body.matchAll(LABEL)];
  const sections = matches.map((match, i): Section => {
    const [label] = Object.entries(match.groups ?? {}).find(([, found]) => found)!;
    const text = body.slice(match.index + match[0].length, matches[i + 1]?.index).trim();
    return { label: label as Section['label'], from: match.index, text };
  });
  return [
    { label: 'thought', from: 0, text: body.slice(0, matches[0]?.index).trim() },
    ...sections,
  ];
}

/** A call written as JSON, as when a server does not parse the model's own markup; or an answer. */
function withoutLabels(body: string, thought: string): TextTurn {
  for (const { value, span } of findJson(body)) {
    const [call, ...others] = [value].flat().flatMap((it) => callInJson(it) ?? []);
    const before = body.slice(0, span[0]).replace(WRAPPING, '');
    if (call) return { ...turnWith(before.trim(), call), others };
  }
  return { thought, answer: finalAnswer(body)?.text };
}

/** `tool` with its input apart, `tool[input]`, `tool(input)` or one JSON object. */
function callIn(action: string, input: string | undefined): ToolCall {
  const [json] = input === undefined ? findJson(action) : [];
  const whole = json && callInJson(json.value);
  if (whole) return whole;
  const line = action.replace(/^[`*"'[\s]+/, '');
  const name = /^(?:final answer|[\p{L}\d_.-]*)/iu.exec(line)![0];
  const rest = line
    .slice(name.length)
    .replace(/^[`*"']{0,3}\s*/, '')
    .replace(/`$/, '');
  const inline = rest.replace(/^[([](.*)[)\]]$/s, '$1');
  return { id: '', name: name.replace(/\.$/, ''), arguments: argumentsIn(input ?? inline) };
}

/** Without the talk that may follow them. */
function argumentsIn(text: string): string {
  const [json] = /^(?:```\w*\s*)?\{/.test(text) ? findJson(text) : [];
  return json && json.span[0] < 12 ? text.slice(...json.span) : text.split(/\n\s*\n/)[0];
}

function callInJson(value: Json): ToolCall | undefined {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  const name = value.action ?? value.name ?? value.tool;
  const input = value.action_input ?? value.arguments ?? value.parameters ?? value.input;
  if (typeof name !== 'string' || input === undefined) return undefined;
  return { id: '', name, arguments: typeof input === 'string' ? input : JSON.stringify(input) };
}
