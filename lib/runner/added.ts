import { draftStep, type Draft, type Thought, type Tree } from '@/lib/core';
import type { Plan } from './plan';

/**
 * What a person typed under a thought, as a chain with every line in it. Where the task takes one
 * step a line, each step is a thought, and any other line stays with the step beside it.
 */
export function readAdded(plan: Plan | null, tree: Tree, parent: Thought, text: string): Draft[] {
  if (!plan) return [{ kind: 'thought', text }];
  const { problem } = plan.task;
  const read = (under: Thought, typed: string): Draft[] =>
    [
      plan.strategy.readAdded?.(tree, problem, under, typed) ??
        draftStep(problem, under.state ?? problem.start, typed, plan.options.checks),
    ].flat();
  const whole = read(parent, text);
  const [first] = whole;
  const lines = linesOf(text);
  const keepsAll = first.ruling !== 'illegal' && linesOf(first.text).length >= lines.length;
  if (lines.length === 1 || whole.length > 1 || keepsAll) return chained(whole);
  const stepwise = first.kind === 'step' && !problem.graph && !problem.longSteps;
  if (!stepwise || !lines.some((line) => problem.isStep(line))) {
    return [{ ...first, text, headline: undefined }];
  }

  const drafts: Draft[] = [];
  const opening: string[] = [];
  for (const line of lines) {
    const last = drafts.at(-1);
    if (problem.isStep(line) && !last?.ruling && !last?.final) {
      drafts.push(...read({ ...parent, state: last?.state ?? parent.state }, line));
    } else if (last) {
      drafts[drafts.length - 1] = { ...last, text: `${last.text}\n${line}`, headline: undefined };
    } else opening.push(line);
  }
  if (opening.length > 0) {
    drafts[0] = {
      ...drafts[0],
      text: [...opening, drafts[0].text].join('\n'),
      headline: undefined,
    };
  }
  return chained(drafts);
}

function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/).filter((line) => line.trim() !== '');
}

function chained(drafts: Draft[]): Draft[] {
  return drafts.map((it, i) => (i === 0 ? it : { ...it, parents: undefined, after: [i - 1] }));
}
