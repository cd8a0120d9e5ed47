import { statedAnswer } from '@/lib/answers';
import { CONCLUDING } from './cues';
import type { ReadSentence } from './reader';
import { bareValue, valueKey, valueIn } from './values';
import { sentenceWording } from './wording';

/** How many sentences before an answer is named may hold the calculation that gave it. */
const NEAR = 4;

/**
 * Mends the candidates with what the rest of the text shows. It goes by the model's own answers,
 * never by the key.
 */
export function withHindsight(
  text: string,
  read: ReadSentence[],
  problem = '',
  response = '',
): ReadSentence[] {
  const sentences = read.map((it) => ({ ...it }));
  const plain = sentences.map(({ start, end }) => sentenceWording(text.slice(start, end)).plain);
  dropIntermediate(sentences, plain);

  const values = plain.map((it, at) =>
    sentences[at].move === 'read' || /[?？]$/.test(it) ? undefined : valueIn(it),
  );
  const places = new Map<string, number[]>();
  values.forEach((value, at) => {
    const key = value && valueKey(value.text);
    if (key) (places.get(key) ?? places.set(key, []).get(key)!).push(at);
  });
  const given = new Set(problem.match(/\d+(?:\.\d+)?/g));
  let lastNamed = -1;
  const traceBack = (key: string, named: number, answer?: string): void => {
    const digits = given.has(key) ? 0 : key.replace(/^[-0.]+|00+$/g, '').length;
    // A small number turns up by chance, so it counts only since the last answer: as a conclusion,
    // or just before it is named.
    const counts = (at: number): boolean =>
      digits > 2 ||
      (at > lastNamed &&
        (named - at <= NEAR || (digits === 2 && CONCLUDING.test(plain[at].toLowerCase()))));
    const isStep = (at: number): boolean =>
      sentences[at + 1]?.move !== 'check' &&
      operandsIn(plain.slice(at + 1, Math.min(named, at + 3)).join(' ')).has(key);
    const at = places.get(key)?.find((it) => it < named && counts(it) && !isStep(it));
    if (at !== undefined) sentences[at].candidate ??= answer ?? values[at]!.text;
    places.delete(key);
    lastNamed = named;
  };
  sentences.forEach(
    ({ candidate }, at) => candidate !== undefined && traceBack(valueKey(candidate), at, candidate),
  );
  const { plain: ending } = sentenceWording(statedAnswer(response).text);
  const last = bareValue(ending.replace(/[.。]$/, '')) ?? valueIn(ending)?.text;
  if (last) traceBack(valueKey(last), sentences.length);
  return sentences;
}

/** A value that the next answer is calculated from was a step towards it. */
function dropIntermediate(sentences: ReadSentence[], plain: string[]): void {
  let next: { answer: string; operands: Set<string> } | undefined;
  for (let at = sentences.length - 1; at >= 0; at--) {
    const { candidate, implied } = sentences[at];
    if (candidate === undefined) continue;
    if (implied && candidate !== next?.answer && next?.operands.has(valueKey(candidate))) {
      sentences[at].candidate = undefined;
      continue;
    }
    // A check may use the value too, and that does not make it a step.
    let from = at;
    while (from > Math.max(0, at - NEAR) && sentences[from - 1].move !== 'check') from--;
    next = { answer: candidate, operands: operandsIn(plain.slice(from, at + 1).join(' ')) };
  }
}

const OPERATOR = String.raw`(?:[-+*/×÷−·]|\\times|\\cdot|times|plus|minus|multiplied by|divided by|[加减乘除]以?)`;
const OPERAND = new RegExp(
  String.raw`(?<![\d.,])(\d[\d,.]{0,20})(?<![,.])(?= ?${OPERATOR} ?[\d($])|(?<=[\d)] ?${OPERATOR} ?\$?)(\d[\d,.]{0,20})(?<![,.])`,
  'g',
);

function operandsIn(text: string): Set<string> {
  return new Set(text.match(OPERAND)?.map(valueKey));
}
