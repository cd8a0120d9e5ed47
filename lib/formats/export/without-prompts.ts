import {
  isInputError,
  InputError,
  LEFT_OUT,
  ROLES,
  say,
  type Birth,
  type Judgement,
  type Problem,
  type RunEvent,
  type RunLog,
  type RunSpec,
} from '@/lib/core';
import { TASKS } from '@/lib/tasks';
import { custom } from '@/lib/tasks/custom';
import { inputFor, readDefinition } from '@/lib/tasks/custom/definition';

/** Stands for a line that was no step, and no task reads it as one. */
const UNREAD_LINE = '[…]';

const ALL_PROMPTS = say(
  'prompts: the thoughts of a search for a better judge are prompts, so they cannot be left out.',
  'prompts：改进评判器的运行中，每个想法都是提示词，因此无法去掉。',
);
const MODEL_CHOSE = say('A model chose where to return.', '由模型选择回到哪里。');

/** What a strategy keeps of the exchange with the model, in order to send it again. */
const RESENT = ['carry', 'told', 'reply'];

/**
 * The log with its thoughts, scores and decisions, and so with the same diagnosis. It loses the
 * journal, every prompt, system messages, judges' reasons, lines of replies that became no thought,
 * and an imported file's other fields.
 */
export function withoutPrompts(log: RunLog): RunLog {
  const [first] = log.events;
  if (first.type !== 'config') return log;
  if (first.spec.task === 'improve-judge') throw new InputError(ALL_PROMPTS);
  const problem = problemOf(first.spec);
  const isImported = first.source !== undefined && first.source.format !== 'replay';
  const system = new Set<number>();

  const bare = <T extends Partial<Birth>>(id: number, thought: T): T => {
    if (thought.speaker?.role === 'system') system.add(id);
    const meta = Object.entries(thought.meta ?? {}).filter(([name]) => !RESENT.includes(name));
    return {
      ...thought,
      ...(thought.meta && { meta: Object.fromEntries(meta) }),
      ...(isImported && { facts: undefined }),
      ...(system.has(id) && thought.text !== undefined && { text: LEFT_OUT }),
    };
  };

  const events = log.events.map((event): RunEvent => {
    switch (event.type) {
      case 'config': {
        const root = event.root && bare(0, event.root);
        const spec = specWithoutPrompts(event.spec);
        const isInput = system.has(0) && spec.input === first.root?.text;
        const source = event.source && { ...event.source, meta: undefined };
        return { ...event, spec: isInput ? { ...spec, input: LEFT_OUT } : spec, root, source };
      }
      case 'expand': {
        const thoughts = event.thoughts.map((birth) => bare(birth.id, birth));
        // The diagnosis counts the lines that were no steps.
        const unread = event.ignored?.filter((line) => !problem?.isStep(line));
        return { ...event, thoughts, ignored: unread?.map(() => UNREAD_LINE) };
      }
      case 'step': {
        const amends = event.amends?.map((it) => ({
          ...it,
          ...bare(it.node, { speaker: it.speaker, text: it.text, facts: it.facts }),
        }));
        return { ...event, amends };
      }
      case 'score': {
        const scores = event.scores.map((it) => ({
          ...it,
          judgement: it.judgement && withoutReason(it.judgement),
        }));
        return { ...event, scores };
      }
      case 'backtrack': {
        if (!event.calls?.length) return event;
        const marks = event.marks.map((it) => ({ ...it, why: MODEL_CHOSE }));
        return { ...event, marks, why: MODEL_CHOSE };
      }
      default:
        return event;
    }
  });
  return { ...log, events, calls: [] };
}

/** Our own sentences come in both languages, and a judge's words in one. */
export function withoutReason<T extends Partial<Judgement>>(judgement: T): T {
  const { why, readings } = judgement;
  return {
    ...judgement,
    why: why?.zh === undefined ? undefined : why,
    readings: readings?.map(({ alternatives, ...reading }) => reading),
  };
}

export function roleWithoutPrompt<T extends { prompt?: string }>(role: T): T {
  return role.prompt === undefined ? role : { ...role, prompt: LEFT_OUT };
}

function specWithoutPrompts(spec: RunSpec): RunSpec {
  const roles = ROLES.map((role) => [role, roleWithoutPrompt(spec[role])]);
  const input = spec.task === custom.id ? taskFileWithoutPrompts(spec.input) : spec.input;
  return { ...spec, ...Object.fromEntries(roles), input };
}

/** A task file must still open, so its prompts are removed and not replaced. */
export function taskFileWithoutPrompts(input: string): string {
  try {
    const { prompts, ...definition } = readDefinition(input);
    const stages = definition.stages?.map(({ name }) => ({ name }));
    return inputFor({ ...definition, stages });
  } catch (error) {
    if (isInputError(error)) return LEFT_OUT;
    throw error;
  }
}

function problemOf({ task, input, language }: RunSpec): Problem | undefined {
  try {
    return TASKS.find(({ id }) => id === task)?.open(input, language).problem;
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}
