// Pieces of GBNF, the grammars of llama.cpp. Each is an expression.
import { inLanguage, say, type Context } from '@/lib/core';

export const ANSWER_LABEL = say('Answer: ', '答案：');
/** Text on one line, and a shorter text without "|". The limits only end a reply that loops. */
export const [LINE, CLAUSE] = ['line', 'clause'];
// Named, because llama.cpp refuses a long repeat that is written inside another.
const RULES = String.raw`line ::= [^\n]{1,400}
clause ::= [^|\n]{1,200}`;
export const BREAK = String.raw`"\n"`;
export const WHOLE_NUMBER = '"-"? [0-9]{1,12}';

export function grammarOf(expression: string): string {
  return `root ::= ${expression}\n${RULES}`;
}

export function literal(text: string): string {
  return JSON.stringify(text);
}

export function oneOf(texts: (string | number)[]): string {
  return `(${[...new Set(texts.map(String))].map(literal).join(' | ')})`;
}

export function numberFrom(least: number, most: number): string {
  return oneOf(Array.from({ length: most - least + 1 }, (_, i) => least + i));
}

/** From one line to `most`. */
export function linesOf(line: string, most: number): string {
  return most > 1 ? `${line} (${BREAK} ${line}){0,${most - 1}}` : line;
}

/** A line that does not start with the label. */
function lineWithout(label: string): string {
  const letters = [...label.trimEnd()];
  const starts = letters.map((letter, i) => {
    const before = i > 0 ? `${literal(letters.slice(0, i).join(''))} ` : '';
    return String.raw`${before}[^${letter}\n]`;
  });
  return `(${starts.join(' | ')}) ${LINE}?`;
}

/**
 * Up to `most` lines of working, and then the labelled line that ends the reply. No earlier line
 * may start with the label, or a small model gives its verdict and talks on.
 */
export function workingThen(label: string, value: string, most?: number): string {
  return `(${lineWithout(label)} ${BREAK}{1,2}){0,${most ?? ''}} ${literal(label)} ${value}`;
}

/** A JSON object with a reason, and then these fields. */
export function reasonThen(fields: [name: string, value: string][]): string {
  const rest = fields.map(([name, value]) => `${literal(`, ${JSON.stringify(name)}: `)} ${value}`);
  return String.raw`"{\"reason\": \"" [^"\\\x00-\x1f]{1,500} "\"" ${rest.join(' ')} "}"`;
}

/** A reply that is the labelled answer and nothing else, where the task's answers are one line. */
export function answerGrammar({ problem, spec }: Context): string | undefined {
  return problem.stepGrammar && `${literal(inLanguage(ANSWER_LABEL, spec.language))} ${LINE}`;
}

/** The same after any amount of working. */
export function workedAnswerGrammar({ problem, spec }: Context): string | undefined {
  return problem.stepGrammar && workingThen(inLanguage(ANSWER_LABEL, spec.language), LINE);
}
