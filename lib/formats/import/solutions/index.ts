import { counted, InputError, isInputError, say, type Phrase, type RunLog } from '@/lib/core';
import { FILE_LIMITS } from '@/lib/formats/limits';
import { allParts, checkCount, eachPart } from '../each-run';
import { titleOf, type Importer, type ImportFile } from '../importer';
import { judgeScale } from '../scale';
import { warnOfDisputes } from '../tot/disputes';
import { recordTraces } from '../traces/record-traces';
import { gather } from './gather';
import { WHOLE_ROW } from './paths';
import { rowField, readSolutionRow, type SolutionReading } from './read-row';
import { isComplete, readingOf, rowsIn } from './reading';
import { recordProblem } from './record';
import { listPaths, type Rows } from './rows';
import type { SolvedProblem } from './solved-problem';
import { guessFields } from './guess-fields';

/** Samples and labelled steps under anyone's names: rows, then fields, then a run for each problem. */
export const solutions: Importer = {
  id: 'samples',
  expects: say(
    'rows of {problem, completions} or {problem, steps, label}',
    '由 {problem, completions} 或 {problem, steps, label} 组成的行',
  ),
  listsRuns: true,
  recognises: (file) => isComplete(rowsIn(file), guessFields(rowsIn(file), {}).paths),
  itemsAre(file, list) {
    const rows = rowsIn(file);
    if (rows.all[0]?.value !== list[0]) return undefined;
    const { reading } = readingOf(rows, file.map);
    const isRun = (row: unknown): boolean => readSolutionRow(row, reading).isList;
    return staysApart(reading) || rows.first.every(isRun) ? 'runs' : undefined;
  },

  read: (file) => readRows(file, rowsIn(file)),
};

/** All the rows settle how they are read, even when only the first `most` are wanted. */
export function readRows(file: ImportFile, rows: Rows, most = Infinity): Iterable<RunLog> {
  // An object that is cut off has lost some of its fields, and is no whole row.
  if (file.cutOff && rows.all[0]?.value === file.data) throw new InputError(file.cutOff);
  const { reading, found, doubts } = readingOf(rows, file.map);
  if (!found.map.completions?.includes(WHOLE_ROW)) file.found(found);
  doubts.forEach(file.warn);
  if (rows.all.length > FILE_LIMITS.runs && most === Infinity) checkCount(leastRuns(rows, reading));
  const read = allParts(
    file,
    rows.all.slice(0, most),
    ({ place }) => place,
    ({ value, fault }, row) => {
      if (fault) throw new InputError(fault);
      const problem = readSolutionRow(value, reading);
      return { ...problem, ...givenFor(problem, file), asked: problem.question, row };
    },
  );
  const { problem = '', expected = '' } = file.given;
  if (`${problem}${expected}`.trim() && new Set(read.map((it) => it.asked)).size > 1) {
    throw new InputError(SEVERAL_PROBLEMS);
  }
  const problems = gather(read, staysApart(reading), file);
  return recordAll(file, problems, isLabelled(reading) ? 'labelled-steps' : solutions.id, doubts);
}

/** Rows with different problems never share a run. This is quicker to tell than reading them. */
function leastRuns({ all }: Rows, reading: SolutionReading): number {
  if (staysApart(reading)) return all.length;
  const problems = new Set<string>();
  for (const { value } of all) {
    const problem = rowField(value, reading.paths, 'problem');
    if (typeof problem === 'string') problems.add(problem.trim());
    if (problems.size > FILE_LIMITS.runs) break;
  }
  return problems.size;
}

function isLabelled({ paths }: SolutionReading): boolean {
  return Boolean(paths.label?.length || paths.label1?.length || paths.labels?.length);
}

/** Whether rows of one sample each are runs of their own, and do not join their problem. */
function staysApart(reading: SolutionReading): boolean {
  return reading.traces ? !reading.traces.gathers : isLabelled(reading);
}

/** What a person says of the problem takes the place of what its row says. */
function givenFor(problem: SolvedProblem, file: ImportFile): Partial<SolvedProblem> {
  const { problem: question = '', expected = '' } = file.given;
  const asked = question.trim() || problem.question;
  return {
    question: asked || titleOf(file),
    unstated: asked === '',
    expected: expected.trim() ? [expected] : problem.expected,
  };
}

const SEVERAL_PROBLEMS = say(
  'The file holds several problems, so no one problem or expected answer can be given for it.',
  '文件中有多道题，不能统一给出一个题目或预期答案。',
);

/** One scale serves the whole file, so that scores compare between its problems. */
export function recordAll(
  file: ImportFile,
  problems: SolvedProblem[],
  format: string,
  doubts: Phrase[] = [],
): Iterable<RunLog> {
  checkCount(problems.length);
  const samples = problems.flatMap((problem) => problem.samples);
  const scale = judgeScale(
    samples.flatMap(({ scores = [] }) => scores.filter((it) => it !== null)),
  );
  if (scale.note) file.warn(scale.note);
  const unaligned = ({ samples }: Pick<SolvedProblem, 'samples'>): Phrase[] => {
    const odd = samples.filter(
      ({ scores = [], steps }) => scores.length > 1 && scores.length !== steps.length,
    );
    return odd.length > 0 ? [unalignedNote(odd.length)] : [];
  };
  unaligned({ samples }).forEach(file.warn);
  const logs = eachPart(
    file,
    problems,
    (problem) => {
      const name = problem.label ?? problems.indexOf(problem) + 1;
      return say(`run ${name}`, `运行 ${name}`);
    },
    (problem) => {
      const notes = [...doubts, ...(scale.note ? [scale.note] : []), ...unaligned(problem)];
      const record = problem.samples[0].reply ? recordTraces : recordProblem;
      return record(problem, { format, notes: [...notes, ...(problem.notes ?? [])], scale });
    },
  );
  return warnOfDisputes(file, logs, disputeNote);
}

function unalignedNote(count: number): Phrase {
  return say(
    `In ${counted(count, 'solution')}, there are more or fewer scores than steps. Those scores count for the solution as a whole, and for none of its steps.`,
    `有 ${count} 份解答的分数个数与步骤数不同。这些分数只用于整份解答，不对应任何一步。`,
  );
}

function disputeNote(count: number): Phrase {
  return say(
    `The file's own verdict disagrees with the check on ${counted(count, 'answer')}. The check is what counts here.`,
    `文件自带的判定有 ${count} 处与核对结果不一致。此处以核对结果为准。`,
  );
}

/** For a file of rows that nothing recognises: its fields, and how to name them. */
export function mappingHint(file: ImportFile): Phrase | undefined {
  try {
    const { paths } = rowsIn(file, true);
    if (paths.length < 2) return undefined;
    const { en, zh } = listPaths(paths);
    return say(
      `${en} If they are samples, labelled steps or traces, say which is which: --map problem=PATH, with completions=PATH, steps=PATH or thinking=PATH. For an agent's runs, --map messages=PATH.`,
      `${zh}如果它们是样本、已标注的步骤或思考记录，请指明对应关系：--map problem=路径，再加 completions=路径、steps=路径 或 thinking=路径。智能体的运行请用 --map messages=路径。`,
    );
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}
