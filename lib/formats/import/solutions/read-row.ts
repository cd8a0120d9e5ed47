import { InputError, LIMITS, say } from '@/lib/core';
import { isChat } from '@/lib/formats/lists/records';
import { unpacked } from '@/lib/formats/lists/sheet';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { isMissing, type DecimalMark } from '@/lib/formats/text/parse-number';
import { factsFrom } from '../imported-log';
import { oneTurn } from '../traces/chat';
import { readReplies, type TraceReading } from '../traces/read-replies';
import type { Reply } from '../traces/reply';
import { withoutTemplate } from '../traces/template';
import {
  isBlank,
  notA,
  plainKey,
  problemText,
  scoresOf,
  solutionText,
  unpackedList,
  unpackedTexts,
  verdictOf,
} from './cells';
import type { Field, Paths } from './field-map';
import { labelsEach, labelsUpTo } from './labels';
import { namesAt, valueAt, WHOLE_ROW } from './paths';
import type { ImportedSample, SolvedProblem } from './solved-problem';

/** How a file's rows are read. All of it holds for the whole file. */
export interface SolutionReading {
  paths: Paths;
  decimal: DecimalMark;
  from: 0 | 1;
  noneIsSound: boolean;
  zeroIsNeutral: boolean;
  traces?: TraceReading;
}

/** What pandas and spreadsheets write for no value. "None" may well be an answer. */
const EMPTY_CELL = /^(?:NaN|nan|n\/a|N\/A|<NA>|#[A-Z/0]+[!?]?)$/;

export function rowField(row: unknown, paths: Paths, field: Field): unknown {
  const [only, ...others] = paths[field] ?? [];
  if (others.length > 0) return [only, ...others].flatMap((path) => valueAt(row, path) ?? null);
  return only === undefined ? undefined : valueAt(row, only);
}

/** `isList` is false for a row that holds one solution, which other rows may join. */
export function readSolutionRow(
  row: unknown,
  reading: SolutionReading,
): SolvedProblem & { isList: boolean } {
  const { paths, decimal, traces } = reading;
  const get = (field: Field): unknown => rowField(row, paths, field);
  const replies = traces && readReplies(get, traces);
  const question = replies ? askedIn(get('problem'), replies) : problemText(get('problem'));
  if (question === '' && !replies) throw new InputError(say('it has no problem.', '缺少题目。'));
  const bySteps = Boolean(paths.steps?.length);
  const cell = unpackedTexts(get(bySteps ? 'steps' : 'completions'));
  const isSeveral = !bySteps && Array.isArray(cell) && !isChat(cell);
  const isList = replies
    ? replies.length > 1 || (isSeveral && typeof cell[0] === 'string')
    : isSeveral;
  const responses = replies?.map(({ response }) => response);
  const written = responses ? (isList ? responses : responses[0]) : cell;
  if (written === undefined || (Array.isArray(written) && written.length === 0)) {
    throw new InputError(
      bySteps ? say('it has no steps.', '缺少步骤。') : say('it has no completions.', '缺少解答。'),
    );
  }
  const texts: unknown[] = isList ? (written as unknown[]) : [written];

  const each = (field: Field): unknown[] => {
    const value = get(field);
    if (!isList) return [value];
    if (isMissing(value)) return [];
    const list =
      field === 'answer'
        ? unpackedTexts(value)
        : unpackedList(value, field === 'scores' ? decimal : undefined);
    if (Array.isArray(list) && (list.length === texts.length || list.length === 0)) return list;
    if (texts.length === 1) return [list];
    const count = Array.isArray(list) ? list.length : 1;
    throw new InputError(
      say(
        `${field}: there must be one for each of the ${texts.length} completions, not ${count}.`,
        `${field}：共 ${texts.length} 份解答，每份应有一项，实际却有 ${count} 项。`,
      ),
    );
  };
  const [scores, correct, labels, answers] = (
    ['scores', 'correct', 'labels', 'answer'] as const
  ).map(each);
  const firstWrong = each(paths.label1?.length ? 'label1' : 'label');
  const [id, problemId, model] = (['id', 'problemId', 'model'] as const).map((it) =>
    nameOf(get(it)),
  );
  const others = othersIn(row, paths);
  const names = isList ? namesAt(row, paths.completions![0]) : undefined;

  const samples = texts.map((text, i): ImportedSample => {
    const figures = scoresOf(scores[i], decimal);
    const parts = splitSteps(text, figures?.length);
    const marks = replies
      ? undefined
      : (labelsEach(labels[i], parts.length, reading.zeroIsNeutral) ??
        labelsUpTo(firstWrong[i], parts.length, reading));
    const verdict = isMissing(correct[i]) ? null : verdictOf(correct[i]);
    if (verdict === undefined)
      throw notA('correct', correct[i], say('true or false', 'true 或 false'));
    const own = others.flatMap(([name, value]): [string, unknown][] =>
      isList && Array.isArray(value) && value.length === texts.length ? [[name, value[i]]] : [],
    );
    return {
      steps: parts.map((part, at) => ({ text: part, correct: marks?.[at] })),
      reply: replies?.[i],
      scores: figures,
      correct: verdict ?? undefined,
      answer: isBlank(answers[i]) ? undefined : solutionText('answer', answers[i]),
      id: id ?? problemId,
      facts: factsFrom({ name: names?.[i], ...scalars(own) }),
    };
  });

  return {
    question,
    expected: textsOf('expected', listed(plainKey(get('expected'), decimal))).filter(
      (key) => !(traces && EMPTY_CELL.test(key)),
    ),
    choices: paths.choices?.length ? textsOf('choices', unpackedTexts(get('choices'))) : undefined,
    label: isList ? (id ?? problemId) : problemId,
    model,
    facts: factsFrom(scalars(others)),
    samples,
    notes:
      replies && isRecord(row) && typeof row.note === 'string' && row.note.trim()
        ? [{ en: row.note }]
        : undefined,
    isList,
    sampled: traces && (isList || traces.gathers),
  };
}

/** Where no field has the problem, what stands before the thinking is taken for it. */
function askedIn(cell: unknown, replies: Reply[]): string {
  const asked = oneTurn(unpacked(cell))?.question ?? problemText(cell);
  if (asked.trim() !== '') return withoutTemplate(asked);
  const { lead = '' } = replies[0];
  for (const reply of replies) if (reply.lead === lead) reply.lead = undefined;
  return withoutTemplate(lead);
}

/** A list of numbers is one answer, such as a point. A list of texts holds alternatives. */
function listed(value: unknown): unknown {
  const inner = unpackedTexts(value);
  const isOne =
    Array.isArray(inner) && inner.length > 1 && inner.some((it) => typeof it === 'number');
  return isOne ? asText(inner) : inner;
}

function textsOf(field: string, value: unknown): string[] {
  return [value]
    .flat()
    .map((item) => solutionText(field, item).trim())
    .filter((text) => text !== '');
}

function nameOf(value: unknown): string | undefined {
  return isBlank(value) ? undefined : asText(value).trim();
}

/**
 * A text's steps are its paragraphs. search-and-learn parts them at every "\n\n", and scores even
 * an empty one, so the first way of parting that gives a step for each score is taken.
 */
export function splitSteps(written: unknown, scores?: number): string[] {
  const steps = Array.isArray(written) && !isChat(written) ? written : paragraphs(written, scores);
  if (steps.length > LIMITS.depth) {
    const most = LIMITS.depth;
    throw new InputError(
      say(`it has more than ${most} steps.`, `步骤超过 ${most} 个。`),
      'too_large',
    );
  }
  return steps.length > 0 ? steps.map((step) => solutionText('steps', step).trim()) : [''];
}

function paragraphs(written: unknown, scores?: number): string[] {
  const text = solutionText('completions', written).replaceAll('\r\n', '\n');
  const filled = (parts: string[]): string[] => parts.filter((part) => part.trim() !== '');
  const usual = filled(text.split('\n\n'));
  if (scores === undefined || scores === 1 || scores === usual.length) return usual;
  return [text.split('\n\n'), filled(text.split('\n'))].find((it) => it.length === scores) ?? usual;
}

/** The row's fields that no path starts with. */
function othersIn(row: unknown, paths: Paths): [string, unknown][] {
  const used = Object.values(paths).flatMap((it) => it ?? []);
  if (used.includes(WHOLE_ROW)) return [];
  return isRecord(row) ? Object.entries(row).filter(([name]) => !used.includes(name)) : [];
}

function scalars(fields: [string, unknown][]): Record<string, unknown> {
  return Object.fromEntries(fields.filter(([, value]) => typeof value !== 'object'));
}
