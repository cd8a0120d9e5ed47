import type { Draft } from '@/lib/core';
import { isRecord } from '@/lib/formats/text/parse-json';
import { actionOf } from '../agents/drafts';
import { jsonIn } from '../agents/fields';
import type { ToolCallPart } from '../agents/message';
import type { ConversationPoint } from './conversations';

/** How many of the latest calls are searched. One whose span never comes must not slow the rest. */
const SEARCHED = 200;

/** A call to a tool that has been drawn. */
export interface DrawnToolCall {
  id?: string;
  name: string;
  /** Its arguments, in a form that does not depend on who wrote them down. */
  form: string;
  action: number;
  observation?: number;
  /** The reply that made it. Unset while only the tool's own span is known. */
  point?: ConversationPoint;
  /** Whether its span has come, or its result in a later request. */
  ran?: boolean;
  told?: boolean;
}

type Wanted = Pick<ToolCallPart, 'id' | 'name' | 'arguments'>;

/** Stands for a result that its span left out, until a later request tells it. */
export const NO_RESULT = '[not recorded]';

/** The thought for a call whose result may still come. */
export function openAction(call: ToolCallPart, parallel: boolean): Draft {
  const draft = actionOf(call, true);
  return parallel ? { ...draft, tool: { ...draft.tool!, parallel } } : draft;
}

export function sameForm(given = ''): string {
  const sorted = (value: unknown, depth: number): unknown => {
    if (depth > 20) return null;
    if (Array.isArray(value)) return value.map((it) => sorted(it, depth + 1));
    if (!isRecord(value)) return value;
    return Object.keys(value)
      .sort()
      .map((key) => [key, sorted(value[key], depth + 1)]);
  };
  const value = jsonIn(given);
  return value === undefined ? given.trim() : JSON.stringify(sorted(value, 0));
}

/** Pairs the calls in models' replies with the tools' own spans. Ids may be missing or reused. */
export class ToolCalls {
  private readonly latest: DrawnToolCall[] = [];
  private readonly byId = new Map<string, DrawnToolCall>();

  add({ id, name, arguments: given }: Wanted, action: number): DrawnToolCall {
    const call = { id, name, form: sameForm(given), action };
    if (this.latest.push(call) > 2 * SEARCHED) this.latest.splice(0, SEARCHED);
    if (id !== undefined) this.byId.set(id, call);
    return call;
  }

  withId(id?: string): DrawnToolCall | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  /** The call that a tool's span ran, among those that no span has. */
  awaiting({ id, name, arguments: given }: Wanted): DrawnToolCall | undefined {
    const named = this.withId(id);
    if (named && !named.ran) return named;
    const form = sameForm(given);
    const open = this.latest.filter((it) => !it.ran && it.name === name && !(it.id && id));
    const waiting = open.filter(({ told }) => !told);
    const newest = waiting.filter(({ point }) => point === waiting.at(-1)?.point);
    return (
      newest.find((it) => it.form === form) ??
      open.findLast((it) => it.form === form) ??
      // LangChain records a lone argument without its name.
      open.findLast((it) => it.form.includes(JSON.stringify(form))) ??
      newest[0] ??
      open[0]
    );
  }

  /** A call of a reply whose tool's span was drawn before the reply came. */
  ranEarly({ id, name, arguments: given }: Wanted): DrawnToolCall | undefined {
    const named = this.withId(id);
    if (named) return named.point || named.name !== name ? undefined : named;
    const form = sameForm(given);
    return this.latest.find((it) => !it.point && !it.id && it.name === name && it.form === form);
  }

  /** The call whose arguments hold a sub-agent's prompt. */
  startedWith(prompt: string): DrawnToolCall | undefined {
    const quoted = JSON.stringify(prompt.trim());
    return prompt === '' ? undefined : this.latest.findLast(({ form }) => form.includes(quoted));
  }
}
