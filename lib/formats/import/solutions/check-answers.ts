import { checkAnswer, numberIn, statedAnswer } from '@/lib/answers';
import { clip, inField, say, type Draft, type CheckFinding, type Phrase } from '@/lib/core';
import { findingOf } from '@/lib/tasks/free-steps';
import { readQuestion } from '@/lib/tasks/question/input';
import { judgeByKey, type AnswerJudge } from '@/lib/thinking';
import type { SolvedProblem } from './solved-problem';

type Ending = Pick<Draft, 'final' | 'remark' | 'meaning' | 'meta'>;

/** A problem as the task `question` has it, and the check of a solution's answer. */
export interface CheckedProblem {
  input: string;
  statement: string;
  expected?: string;
  /**
   * `claimed` is what the file says of the answer. It counts only where the check cannot tell.
   * With `marked`, answers are usually marked, so one that is neither marked nor a number is none.
   */
  check(solution: string, claimed?: boolean, marked?: boolean): Ending;
  /** Judges the answers put forward on the way to a solution. With no key, `claimed` may tell. */
  judge(solution: string, claimed?: boolean): AnswerJudge;
}

const LONGEST_ANSWER = 2000;
const NO_ANSWER = say('No final answer was found in it.', '其中没有找到最终答案。');

export function checkerFor({
  question,
  expected,
  choices,
}: Pick<SolvedProblem, 'question' | 'expected' | 'choices'>): CheckedProblem {
  const answer = expected.length > 1 ? expected : expected[0];
  const input = JSON.stringify({
    question,
    answer,
    choices: choices?.length ? choices : undefined,
  });
  const asked = inField('problem', () => readQuestion(input));
  const setting = { question: asked.question, choices: asked.choices };
  // Hundreds of samples end on a handful of answers, so each is compared once.
  const findings = new Map<string, CheckFinding>();

  function check(solution: string, claimed?: boolean, marked = false): Ending {
    const stated = statedAnswer(solution);
    const key = JSON.stringify(stated);
    if (asked.accepted.length > 0 && !findings.has(key)) {
      findings.set(key, findingOf(checkAnswer(solution, asked.accepted, setting), stated.text));
    }
    const found = findings.get(key);
    const stopsShort = marked && !marksAnswer(solution) && numberIn(stated.text) === undefined;
    const isCut = stated.doubt === 'broken' || stated.doubt === 'unmarked' || stopsShort;
    const checked = found?.right ?? null;
    const byFile = checked === null && claimed !== undefined;
    const right = byFile ? claimed : checked;
    const answer = isCut && !right ? '' : clip(stated.text, LONGEST_ANSWER);
    const final = {
      answer,
      right,
      expected: found?.expected,
      how: byFile ? claimOf(claimed) : found?.how,
    };
    // Were it to vote only because it is right, the key would decide the majority.
    const meaning = isCut && right ? null : undefined;
    if (claimed !== undefined && claimed !== right) {
      return { final, remark: disputeOf(claimed), meaning, meta: { disputed: true } };
    }
    return answer === '' ? { final, remark: NO_ANSWER } : { final, meaning };
  }

  function judge(solution: string, claimed?: boolean): AnswerJudge {
    if (asked.accepted.length > 0) return judgeByKey(asked.accepted, asked.question);
    const { text, doubt } = statedAnswer(solution);
    if (claimed === undefined || text === '' || doubt) return () => null;
    const isOwn = judgeByKey(text, asked.question);
    return claimed ? isOwn : (answer) => (isOwn(answer) ? false : null);
  }

  const shown = asked.accepted.map((it) => statedAnswer(it).text).join(' | ');
  return { input, statement: asked.question, expected: shown || undefined, check, judge };
}

/** Whether a text says that it gives an answer, and does not merely stop. */
export function marksAnswer(text: string): boolean {
  return /\\boxed|####|answer(?: is\b|\W{0,3}:)|^# answer|^A:|答案/im.test(text);
}

function claimOf(right: boolean): Phrase {
  return right
    ? say(
        'The file calls it right. That could not be checked here.',
        '文件称它是对的，此处无法核对。',
      )
    : say(
        'The file calls it wrong. That could not be checked here.',
        '文件称它是错的，此处无法核对。',
      );
}

function disputeOf(claimed: boolean): Phrase {
  return claimed
    ? say(
        'The file calls this right, but it is not the expected answer.',
        '文件称它是对的，但它不是预期的答案。',
      )
    : say(
        'The file calls this wrong, but it is the expected answer.',
        '文件称它是错的，但它正是预期的答案。',
      );
}
