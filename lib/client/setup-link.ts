import {
  choose,
  InputError,
  say,
  specInputSchema,
  validate,
  type Language,
  type SpecInput,
} from '@/lib/core';
import { CATALOGUE, strategiesFor } from '@/lib/engine';
import { linkWith } from './long-link';
import { defaultSetup, firstSetup, type Setup } from './setup';

/** These stand in a link as they are. Every other part of a spec stands as JSON. */
const PLAIN = ['task', 'input', 'name', 'strategy', 'model', 'language'];

/** The address of the first screen with a set-up filled in. Opening it starts nothing. */
export function linkToSetup(setup: SpecInput, path = '/'): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(setup)) {
    const text = PLAIN.includes(name) && typeof value === 'string' ? value : JSON.stringify(value);
    if (value !== undefined && text !== '{}') query.set(name, text);
  }
  return linkWith(path, query);
}

/** The set-up in an address, if it has one. Throws an input error for a broken one. */
export function setupInLink(query: URLSearchParams, language: Language): Setup | undefined {
  const parts = [...query].filter(([name]) => Object.hasOwn(specInputSchema.shape, name));
  if (parts.length === 0) return undefined;
  const given = Object.fromEntries(parts.map(([name, text]) => [name, readPart(name, text)]));
  const spec = validate(specInputSchema, { ...defaultSetup(), input: '', ...given });
  const task = choose(CATALOGUE.tasks, spec.task, 'task');
  const { strategy, proposer, evaluator } = spec;
  if (strategy) choose(strategiesFor(task, CATALOGUE), strategy, 'strategy');
  if (proposer?.kind) choose(CATALOGUE.proposers, proposer.kind, 'proposer.kind');
  if (evaluator?.kind) choose(CATALOGUE.evaluators, evaluator.kind, 'evaluator.kind');
  return {
    ...spec,
    input: query.get('input') ?? firstSetup(task, spec.language ?? language).input,
  };
}

function readPart(name: string, text: string): unknown {
  if (PLAIN.includes(name)) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(
      say(
        `${name}: this is not whole JSON, so the link may have been cut short.`,
        `${name}：不是完整的 JSON，链接可能被截断了。`,
      ),
    );
  }
}
