import { isEdited, markOf, say, scoreOf, statusOf, type Thought } from '@/lib/core';
import { ownIdOf } from '@/lib/layout';
import { writeCsv, type CsvCell } from '../text/write-csv';
import { captionOf } from './caption';
import type { Exporter } from './exporter';
import type { Figure } from './figure';

/** The first four are the plain list that `import` reads. */
const COLUMNS: Record<string, (thought: Thought, figure: Figure) => CsvCell> = {
  id: ({ id }) => id,
  parent: ({ parents }) => parents[0],
  text: ({ text }) => text,
  score: scoreOf,
  status: statusOf,
  depth: ({ depth }) => depth,
  kind: ({ kind }) => kind,
  winning: ({ id }, { winning }) => winning.has(id),
  edited: isEdited,
  model_score: ({ judgement }) => judgement?.score,
  raw_score: ({ judgement }) => judgement?.raw,
  other_parents: ({ parents }) => parents.slice(1).join(' '),
  refs: ({ refs }) => refs?.join(' '),
  reason(thought, { t }) {
    const why = thought.remark ?? markOf(thought)?.why;
    return why && t(why);
  },
  caption: ({ id }, figure) => (id === 0 ? captionOf(figure).join(' ') : undefined),
  source_id: ownIdOf,
};

export const csv: Exporter = {
  id: 'csv',
  title: say('CSV', 'CSV'),
  summary: say('A row for each thought, for a spreadsheet.', '每个想法一行，供电子表格使用。'),
  extension: 'csv',
  contentType: 'text/csv; charset=utf-8',
  write(figure) {
    const cells = Object.values(COLUMNS);
    const rows = figure.thoughts.map((thought) => cells.map((cell) => cell(thought, figure)));
    return { body: writeCsv([Object.keys(COLUMNS), ...rows]) };
  },
};
