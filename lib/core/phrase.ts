export type Language = 'en' | 'zh';

/**
 * A sentence in each language. Events store phrases whole, so a viewer, an export or an outside
 * agent needs no message catalogue. Text from elsewhere has only `en`.
 */
export type Phrase = { en: string; zh?: string };

export function say(en: string, zh: string): Phrase {
  return { en, zh };
}

export function inLanguage(phrase: Phrase, language: Language): string {
  return phrase[language] ?? phrase.en;
}

/** Joins sentences into one phrase. */
export function joinPhrases(...phrases: Phrase[]): Phrase {
  return say(
    phrases.map((phrase) => phrase.en).join(' '),
    phrases.map((phrase) => inLanguage(phrase, 'zh')).join(''),
  );
}

/** "1 thought", "2 thoughts". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

// The first formatter that is made takes 20 ms, which a page that counts nothing need not wait for.
let whole: Intl.NumberFormat | undefined;
let compact: Intl.NumberFormat | undefined;

/** "9,412". */
export function formatCount(count: number): string {
  whole ??= new Intl.NumberFormat('en');
  return whole.format(count);
}

/** "9.4k". */
export function formatShort(count: number): string {
  compact ??= new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
  return compact.format(count).replace('K', 'k');
}

/** Two decimals, with more for a small score that would otherwise read as zero. */
export function formatScore(score: number | null): string {
  if (score === null) return '–';
  if (score === 0 || score >= 0.005) return score.toFixed(2);
  return score >= 0.0005 ? score.toFixed(3) : '<0.001';
}

/** Cuts text to a length on one line, never inside a character. */
export function clip(text: string, length: number): string {
  const line = text
    .slice(0, length * 8)
    .replace(/\s+/g, ' ')
    .trim();
  if (line.length <= length) return line;
  const characters = Array.from(line);
  return characters.length <= length ? line : `${characters.slice(0, length - 1).join('')}…`;
}
