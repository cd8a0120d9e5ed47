import { inLanguage, type Language, type Phrase } from '@/lib/core';
import { choiceName, fieldName } from '@/lib/engine/field-names';
import { fieldPathsIn } from './error-paths';

/** A word or a path that is not part of a quotation. */
const TOKEN = /(?<![\w"“/.{-])[a-z][\w-]*(?:\.[a-z]\w*)*(?![\w"”/}-])/g;

/**
 * A phrase as the page shows it. An input error, which names fields and values as a program
 * writes them, gets the words that the forms use. `from` is a place that the page has already
 * shown, by putting the message beside its field.
 */
export function inPageWords(phrase: Phrase, language: Language, from = ''): string {
  const { zh = '' } = phrase;
  const text = inLanguage(phrase, language).slice(from.length);
  const paths = fieldPathsIn(phrase).filter((path) => fieldName(path));
  if (paths.length === 0) return text;

  // Amid Chinese a Latin word is an id, so that sentence says which English words are ids too.
  const last = paths[paths.length - 1];
  const ids = new Set(zh.slice(zh.indexOf(`${last}：`) + last.length).match(TOKEN));
  const nameOf = (word: string): string => {
    const name = ids.has(word) && (word.includes('.') ? fieldName(word) : choiceName(last, word));
    return name ? `“${inLanguage(name, language)}”` : word;
  };
  const colon = language === 'zh' ? '：' : ': ';
  const whole = inLanguage(phrase, language);
  const causeAt = Math.max(0, whole.indexOf(last + colon) + last.length - from.length);
  const places = text
    .slice(0, causeAt)
    .split(colon)
    .map((place) =>
      paths.includes(place) ? inLanguage(fieldName(place) as Phrase, language) : place,
    );
  return places.join(colon) + text.slice(causeAt).replace(TOKEN, nameOf);
}
