import { say } from '@/lib/core';
import { inDigits } from './numerals';
import { comparedAs, doubted, SAYS_MORE, type Reader } from './result';
import { compareValues } from './values';

const INFINITE = /^([-+]?)∞$/;
const RATIO = /^[\d.]+(?: ?(?::|to|比) ?[\d.]+)+$/;
/** A score, a range or a telephone number, and no subtraction. */
const CODE = /^\d+(?:-\d+)+$/;
const OTHER_DIGITS = /^(?:0[xb][\da-fA-F]+|[IVXLCDM]{2,})$/;
const IN_BASE = /^([\dA-F]+)_\(?(\d+)\)?$/;

export const compareExpressions: Reader = (given, expected) => {
  const texts = [given, expected].map(inDigits);
  const [a, b] = texts;
  const [signA, signB] = texts.map((text) => INFINITE.exec(text)?.[1].replace('+', ''));
  if (signA !== undefined || signB !== undefined)
    return comparedAs(say('numbers', '数值'), signA === signB);
  const [baseA, baseB] = texts.map((text) => IN_BASE.exec(text));
  if (baseA ?? baseB) {
    // The question names the base, so its digits alone are the same answer.
    const [[, digits, base], other] = baseA ? [baseA, b] : [baseB!, a];
    const agrees = baseB && baseA ? baseB[1] === digits && baseB[2] === base : other === digits;
    const inTens = String(parseInt(digits, Number(base))) === other;
    return comparedAs(
      say('digits in a base', '进制数的各位'),
      agrees || (inTens ? undefined : false),
    );
  }
  if (texts.some((text) => OTHER_DIGITS.test(text)) && texts.some((text) => /^\d+$/.test(text))) {
    return comparedAs(say('numerals of two kinds', '两种不同的数字写法'), undefined);
  }
  if (texts.some((text) => RATIO.test(text))) return compareRatios(a, b);
  if (texts.every((text) => CODE.test(text))) return comparedAs(say('words', '文字'), a === b);
  // Letters alone are a word: "on" is not "no".
  if (
    texts.every((text) => /^[\p{L} -]+$/u.test(text) && /[a-z]{2}/i.test(text)) &&
    !/[xyz]{2}|π|^(?:ln|log|sin|cos|tan) .$/.test(a)
  )
    return undefined;
  if (texts.some((text) => /\b(?:or|and|not|is|the|of|to|in)\b/i.test(text))) return undefined;
  if (/^[<>≤≥]/.test(a) !== /^[<>≤≥]/.test(b)) return comparedAs(say('numbers', '数值'), false);
  const result = compareValues(a, b);
  // A "log" with no base is to base 10 for some, and to base e for others.
  const [lnA, lnB] = texts.map((text) => text.replace(/log(?!_)/g, 'ln'));
  if (result?.verdict === 'different' && lnA + lnB !== a + b) {
    return doubted(
      compareValues(lnA, lnB) ?? result,
      comparedAs(say('logarithms', '对数'), undefined),
    );
  }
  return result && texts.some((text) => CODE.test(text)) ? doubted(result, SAYS_MORE) : result;
};

function compareRatios(a: string, b: string): ReturnType<Reader> {
  const [left, right] = [a, b].map((text) =>
    RATIO.test(text) ? text.match(/[\d.]+/g)! : [text, '1'],
  );
  const results = left.map((term, i) =>
    compareValues(`(${term})*(${right[0]})`, `(${right[i] ?? 0})*(${left[0]})`),
  );
  if (results.includes(undefined)) return undefined;
  const agrees = left.length === right.length && results.every((it) => it?.verdict === 'same');
  // 2:4 is the ratio 1:2, and another score or range.
  const scaled = agrees && RATIO.test(a) && RATIO.test(b) && left.join() !== right.join();
  return comparedAs(say('ratios', '比'), scaled ? undefined : agrees);
}
