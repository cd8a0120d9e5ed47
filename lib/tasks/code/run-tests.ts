import {
  clip,
  joinPhrases,
  say,
  type Phrase,
  type ScriptResult,
  type Services,
  type CheckVerdict,
} from '@/lib/core';
import { scriptsFor } from './harness';
import type { CodeTest } from './input';

const DECLARATION =
  /^\s{0,8}(?:export )?(?:function\b|(?:const|let|var) [\w$]+ ?= ?(?:function\b|\(|[\w$]+ ?=>))/m;
const SENTENCE = /^[\p{Lu}\p{sc=Han}].*[.:!。：！]$/u;

const FAILURES_TOLD = 3;
/** Code that hits a limit this often is not run on the remaining tests. */
const MOST_OVERRUNS = 2;

const LIMITS = {
  steps: say('did not finish within the limit on steps', '在步数上限内没有结束'),
  time: say('did not finish within the time limit', '在时间上限内没有结束'),
  memory: say('ran out of memory', '耗尽了内存'),
  stack: say('recursed too deeply', '递归太深'),
};

interface Outcome {
  test: CodeTest;
  passed: boolean;
  /** What the call did, as the end of a sentence about it. */
  did: Phrase;
}

/** Runs each test in a sandbox of its own: on the host's thread for that, or else on this one. */
export async function runTests(
  reply: string,
  tests: CodeTest[],
  services?: Services,
): Promise<CheckVerdict> {
  const code = codeIn(reply);
  const run = services?.runScripts ?? (await import('./quickjs.js')).runScripts;
  const outcomes: Outcome[] = [];
  let overruns = 0;
  for (const test of tests) {
    const result = overruns < MOST_OVERRUNS ? await run(scriptsFor(code, test)) : undefined;
    if (result && 'limit' in result) overruns += 1;
    outcomes.push({ test, ...outcomeOf(result) });
  }
  const failures = outcomes.filter(({ passed }) => !passed);
  return {
    answer: code,
    right: failures.length === 0,
    why: failures.length > 0 ? explain(failures, tests.length) : undefined,
    // Two functions vote together when they behave alike, whether or not that is right.
    meaning: JSON.stringify(outcomes.map(({ did }) => did.en)),
    picture: { kind: 'checks', passed: outcomes.map(({ passed }) => passed) },
  };
}

/** The last fenced block that declares something. */
function codeIn(reply: string): string {
  const blocks = reply
    .split('```')
    .filter((_, i) => i % 2 === 1)
    .map((block) => block.replace(/^[\w-]*[ \t]*\r?\n/, ''));
  const declaring = blocks.findLast((block) => DECLARATION.test(block));
  return (declaring ?? blocks.at(-1) ?? withoutProse(reply)).trim();
}

/** A reply with no fence is all code, but for the sentences before and after it. */
function withoutProse(reply: string): string {
  const lines = reply.split('\n');
  const isCode = (line: string): boolean => line.trim() !== '' && !SENTENCE.test(line.trimEnd());
  if (!DECLARATION.test(reply)) return reply;
  return lines.slice(lines.findIndex(isCode), lines.findLastIndex(isCode) + 1).join('\n');
}

function outcomeOf(result: ScriptResult | undefined): Omit<Outcome, 'test'> {
  if (!result) return { passed: false, did: say('was not run', '没有运行') };
  if ('limit' in result) return { passed: false, did: LIMITS[result.limit] };
  if ('error' in result) {
    const error = clip(result.error, 200);
    return { passed: false, did: say(`threw ${error}`, `抛出 ${error}`) };
  }
  const [passed, got] = reportIn(result.value);
  return { passed: passed === true, did: say(`returned ${got}`, `返回 ${got}`) };
}

/** The code under test shares its realm with the harness, and may have spoiled the report. */
function reportIn(value: string): unknown[] {
  try {
    const report: unknown = JSON.parse(value);
    return Array.isArray(report) ? report : [];
  } catch {
    return [];
  }
}

function explain(failures: Outcome[], total: number): Phrase {
  const { length } = failures;
  const details = failures
    .slice(0, FAILURES_TOLD)
    .map(({ test, did }) => ({ call: clip(test.call, 120), did }))
    .map(({ call, did }) => say(`${call} ${did.en}.`, `${call} ${did.zh}。`));
  return joinPhrases(
    say(`It fails ${length} of ${total} tests.`, `${total} 个测试中有 ${length} 个未通过。`),
    ...details,
  );
}
