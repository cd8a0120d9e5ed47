import { say, type Phrase, type Run } from '@/lib/core';
import { UNKNOWN } from '@/lib/formats/unknown';
import { KNOWN } from './known-methods';
import { dotted, modelName } from './run-names';

export type CatalogueTable = 'tasks' | 'strategies' | 'proposers' | 'evaluators';

/** What the page calls an id of the catalogue. A log from elsewhere may have ids of its own. */
export function catalogueTitle(table: CatalogueTable, id: string): Phrase {
  if (table === 'strategies' && id === 'agent') return say('An agent’s run', '智能体的运行');
  return KNOWN[table].find((entry) => entry.id === id)?.title ?? { en: id };
}

/** "Game of 24 · Greedy · Practice model". */
export function describeMethod({ task, strategy, model }: Run): Phrase {
  const parts = [
    catalogueTitle('tasks', task),
    catalogueTitle('strategies', strategy),
    modelName(model),
  ];
  const known = parts.filter(({ en }) => en !== UNKNOWN);
  return known.length > 0 ? dotted(known) : say('A tree from elsewhere', '来自别处的树');
}
