import {
  completeSpec,
  LogBuilder,
  say,
  type Birth,
  type BodyOf,
  type Cut,
  type Draft,
  type Json,
  type Phrase,
  type RunLog,
  type RunSpec,
  type Source,
} from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import { asText } from '../text/parse-json';
import { UNKNOWN } from '../unknown';

export type Fact = NonNullable<Birth['facts']>[number];

interface Opening {
  spec: Partial<RunSpec>;
  root: Omit<Draft, 'kind'> & Partial<Draft>;
  source: Source;
}

/** Someone else's search, written as a log that the timeline can replay. */
export class ImportedLog extends LogBuilder {
  private readonly cuts: Cut[] = [];

  constructor({ spec, root, source }: Opening) {
    super();
    const unnamed = { task: UNKNOWN, input: root.text, strategy: UNKNOWN, model: UNKNOWN };
    this.add({
      type: 'config',
      spec: completeSpec({ ...unnamed, ...spec }),
      root: { id: 0, parents: [], kind: 'problem', ...root },
      source,
    });
  }

  /** Says what the events that follow are about. */
  step(line: string, why: Phrase, focus?: number): void {
    const cuts = this.cuts.splice(0);
    this.add({ type: 'step', line, why, focus, ...(cuts.length > 0 && { cuts }), actions: [] });
  }

  /** Notes a cut that the source made. The next step records it. */
  cut(cut: Cut): void {
    this.cuts.push(cut);
  }

  /** Adds thoughts beneath `node`, unless they name their parents, and gives their ids. */
  expand(node: number, drafts: Draft[], ignored: string[] = []): number[] {
    const thoughts = drafts.map((draft, index): Birth => {
      const birth = Object.assign({ id: this.nextId + index, parents: [node] }, draft);
      birth.parents ??= [node];
      return birth;
    });
    this.add({ type: 'expand', node, thoughts, ...(ignored.length > 0 && { ignored }) });
    return thoughts.map(({ id }) => id);
  }

  end(ending: Omit<BodyOf<'end'>, 'type'>, line = 'end'): void {
    this.step(line, ending.why);
    this.add({ type: 'end', ...ending });
  }

  /** The log, named after the source's own id and the root unless a name is given. */
  finish(name?: string): RunLog {
    const label = this.tree.source?.label;
    const title = excerpt(this.tree.thoughts[0].text, 70);
    return {
      name: name ?? (label ? `${label} · ${title}` : title),
      events: this.events,
      calls: [],
      tree: this.tree,
    };
  }
}

/** Rows for the inspector from fields that only the source has a name for. */
export function factsFrom(fields: Record<string, unknown>): Fact[] | undefined {
  const facts = Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== null && value !== '')
    .map(([name, value]) => ({ label: { en: name }, value: asText(value) }));
  return facts.length > 0 ? facts : undefined;
}

/** Parsed JSON, as a field of `meta`. */
export function metaFrom(fields: Record<string, unknown>): Record<string, Json> | undefined {
  return Object.keys(fields).length > 0 ? (fields as Record<string, Json>) : undefined;
}

/** How a run ends when its source records a search and no answer. */
export const NO_ANSWER_RECORDED = {
  outcome: 'stopped',
  why: say('The record ends here, and names no answer.', '记录到此结束，其中没有给出答案。'),
} as const;
