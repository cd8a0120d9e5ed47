import type { ModelReply, Prompt, Sample } from '@/lib/core';
import { readsAsThinking, splitReply } from '@/lib/thinking/forms';
import type { Marks } from './open-turn';

/** How a question for thinking was put, which says how its reply is to be read. */
export interface Framing extends Pick<Sample, 'continuation' | 'prompted'> {
  wanted: NonNullable<Prompt['thinking']>;
  sent?: ModelReply['sent'];
  /** The prompt ended inside thinking that has these marks, or just after it. */
  marks?: Marks;
  /** The start of the response, where the prompt had to hold one. */
  responseStart?: string;
  /** An earlier reply of this model had a closing tag alone. */
  opensUnseen?: boolean;
  /** Its provider is known not to give the thinking itself. */
  withholds?: boolean;
}

type Parts = { text: string; reasoning: string };

/** Shorter text may well be written twice by the model itself. */
const SHORTEST_ECHO = 24;

/** A reply as the new thinking, exactly as it joins the text so far, and the response. */
export function splitContinuation(
  raw: Parts,
  framing: Framing,
  state: 'whole' | 'cut' | 'coming',
): Parts {
  const { wanted, marks, continuation, responseStart = '' } = framing;
  const streaming = state === 'coming';
  const isOpen = marks && !wanted.closed && raw.reasoning === '';
  const split = isOpen
    ? splitReply(marks.opening + withoutStart(raw.text, marks.opening), {
        streaming,
        fences: [[marks.opening, marks.closing]],
      })
    : splitReply(raw.text, {
        streaming,
        opened: state !== 'whole' && mayLackMarks(raw, framing),
      });
  const response =
    raw.reasoning && split.thinking ? raw.text : `${split.lead}\n\n${split.response}`;
  const said = response.trim();
  const text = said && !said.startsWith(responseStart) ? `${responseStart} ${said}` : said;

  const continued = continuation === 'continued' && !wanted.closed;
  const fresh = withoutEcho(raw.reasoning || split.thinking, wanted.soFar, continued, streaming);
  return { text, reasoning: continued ? fresh : gapBetween(wanted.soFar, fresh) + fresh };
}

/** Where the template opens the thinking, a reply has no mark at all until that ends. */
function mayLackMarks({ text, reasoning }: Parts, framing: Framing): boolean {
  if (reasoning !== '' || framing.withholds || framing.wanted.closed) return false;
  return framing.opensUnseen || readsAsThinking(text);
}

function withoutStart(text: string, mark: string): string {
  const start = text.trimStart();
  return start.startsWith(mark) ? start.slice(mark.length) : text;
}

/** A server may send the text so far again, and a model that is asked again its last line. */
function withoutEcho(thinking: string, soFar: string, continued: boolean, coming: boolean): string {
  const whole = soFar.trim();
  const lastLine = whole.slice(whole.lastIndexOf('\n') + 1);
  const echoes = continued ? [whole].filter((it) => it.length >= SHORTEST_ECHO) : [whole, lastLine];
  const start = thinking.trimStart();
  for (const echo of echoes.filter(Boolean)) {
    if (start.startsWith(echo)) return start.slice(echo.length);
    if (coming && echo.startsWith(start)) return '';
  }
  return thinking;
}

function gapBetween(soFar: string, thinking: string): string {
  if (soFar === '' || thinking === '' || /^\s/.test(thinking) || soFar.endsWith('，')) return '';
  return soFar.endsWith(',') ? ' ' : '\n\n';
}
