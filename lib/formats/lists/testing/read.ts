import { bytesOf } from '@/lib/formats/testing/files';
import { TASKS } from '@/lib/tasks';
import { readQuestion } from '@/lib/tasks/question/input';
import { asFlags } from '../options';
import { readList } from '../read-list';

export function read(content, task, options = {}, name = 'list') {
  return readList(
    bytesOf(content),
    name,
    TASKS.find(({ id }) => id === task),
    options,
  );
}

/** The inputs of a list that raises no doubt. A row that cannot be read gives its error. */
export async function inputs(...given) {
  const { rows, doubts } = await read(...given);
  if (doubts.length > 0) throw new Error(`Asked: ${doubts[0].why.en}`);
  return rows.map(({ input, line, error }) => (error ? `${line}: ${error.en}` : input));
}

/** Each question as it is sent, and after it the answers that are accepted. */
export async function questions(content, options = {}, name = 'list') {
  return (await inputs(content, 'question', options, name))
    .map(readQuestion)
    .map(({ question, accepted }) => [question, ...accepted]);
}

/** The flags of every reply to every doubt. */
export async function offered(...given) {
  const { doubts } = await read(...given);
  return doubts.flatMap(({ replies }) => replies.map(({ options }) => asFlags(options)));
}

export const jsonLines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');
