import { z } from 'zod';
import { letterAt, statedAnswer } from '@/lib/answers';
import { InputError, parseJson, say, validate } from '@/lib/core';

export interface QuestionInput {
  question: string;
  /** Any of these is right. There are none when nothing can check the answer. */
  accepted: string[];
  /** In order: the first is A. */
  choices: string[];
}

const MOST_CHOICES = 26;

const cell = z.union([z.string().trim().min(1), z.number(), z.boolean()]).transform(String);
const answerSchema = z.union([cell.transform((it) => [it]), z.array(cell)]).nullish();
const choicesSchema = z.union([
  z.array(cell).max(MOST_CHOICES),
  z.object({ text: z.array(cell).max(MOST_CHOICES) }).transform(({ text }) => text),
  z
    .record(z.string().regex(/^[A-Z]$/i), cell)
    .transform((byLetter) => Object.entries(byLetter).sort())
    .transform((entries) => entries.map(([, text]) => text)),
]);
/** Other fields are let through, because rows of a data set carry ids and tags. */
const jsonForm = z.object({
  question: z.string().trim().min(1),
  answer: answerSchema,
  expected: answerSchema,
  expectedAnswer: answerSchema,
  expected_answer: answerSchema,
  choices: choicesSchema.nullish(),
});

/** "Answer: 6" or "#### 6" as the last line. On a question's own line, "=> 6" does too. */
const LABEL = '(?:expected(?: answer)?|answer|(?:预期|参考)?答案) ?[:：]|####';
const EXPECTED_LINE = new RegExp(`^(?:${LABEL})`, 'i');
const ON_SAME_LINE = new RegExp(`(?<=[?？.。] {0,3})(?:=>|->|${LABEL})`, 'i');
const Q_AND_A = /^Q[:：](.+)\r?\nA[:：](.+)$/;

export function readQuestion(input: string): QuestionInput {
  const text = input.trim();
  if (text === '') throw new InputError(say('type a question.', '请输入问题。'));
  if (/^\{\s*"/.test(text)) return fromJson(text);

  const lines = text.split(/\r?\n/);
  const last = lines[lines.length - 1].trim();
  if (lines.length > 1 && EXPECTED_LINE.test(last)) {
    const question = lines.slice(0, -1).join('\n').trim();
    return typed(question, last.replace(EXPECTED_LINE, ''));
  }
  const parts =
    lines.length === 1 ? text.split(ON_SAME_LINE) : (Q_AND_A.exec(text)?.slice(1) ?? []);
  return parts.length === 2 ? typed(parts[0], parts[1]) : typed(text, '');
}

function typed(question: string, expected: string): QuestionInput {
  const accepted = expected.trim() === '' ? [] : [expected.trim()];
  return { question: question.trim(), accepted, choices: [] };
}

function fromJson(text: string): QuestionInput {
  const { question, ...row } = validate(jsonForm, parseJson(text));
  const answers = row.expected ?? row.expectedAnswer ?? row.expected_answer ?? row.answer ?? [];
  const accepted = answers.map(withoutWorking);
  const choices = (row.choices ?? []).map((choice, i) =>
    choice.replace(new RegExp(`^\\(?${letterAt(i)}[).:] +(?=\\S)`), ''),
  );
  const lettered = choices.map((choice, i) => `${letterAt(i)}) ${choice}`);
  return { question: [question, ...lettered].join('\n'), accepted, choices };
}

/** A data set may give the working first, and its answer in a box, or after "####" or "A:". */
function withoutWorking(expected: string): string {
  const isWorked = /\\boxed|####|\nA:/.test(expected);
  return isWorked ? statedAnswer(expected).text : expected;
}
