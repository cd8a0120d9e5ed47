import { formatCount, formatScore, type Language } from '@/lib/core';
import type { LessonFact, LessonFacts } from './facts';
import { wordsInLanguage, type Text } from './lesson';

export interface ProseSpan {
  /** A `fact` came from the run. */
  kind: 'plain' | 'strong' | 'code' | 'fact';
  text: string;
}
/** Paragraphs. */
export type Prose = ProseSpan[][];

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;
const MARKUP = /(\{\{[^{}]*\}\}|\*\*[^*{}]+\*\*|`[^`{}]+`)/;

export function namesInText(text: Text, language: Language): string[] {
  return Array.from(wordsInLanguage(text, language).matchAll(PLACEHOLDER), ([, name]) =>
    name.trim(),
  );
}

/** Markup is read before the facts go in, so that what a model wrote stays text. */
export function compose(text: Text, language: Language, facts: LessonFacts = new Map()): Prose {
  const spanOf = (piece: string, index: number): ProseSpan => {
    if (index % 2 === 0) return { kind: 'plain', text: piece };
    if (piece.startsWith('`')) return { kind: 'code', text: piece.slice(1, -1) };
    const inside = piece.slice(2, -2);
    if (piece.startsWith('*')) return { kind: 'strong', text: inside };
    return { kind: 'fact', text: written(facts.get(inside.trim())) };
  };
  return wordsInLanguage(text, language)
    .split(/\n+/)
    .map((paragraph) => paragraph.split(MARKUP).map(spanOf));
}

function written(fact: LessonFact = '…'): string {
  if (typeof fact === 'string') return fact;
  return Number.isInteger(fact) ? formatCount(fact) : formatScore(fact);
}
