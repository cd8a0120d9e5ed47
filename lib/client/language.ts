import { useCallback } from 'react';
import { create } from 'zustand';
import { inLanguage, type Language, type Phrase } from '@/lib/core';
import { inPageWords } from './error-words';
import { upToDate, useServerAnswers } from './server-state';

export const useLanguage = create<{ language: Language }>(() => ({ language: 'en' }));

export interface Translate {
  (phrase: Phrase): string;
  (en: string, zh: string): string;
}

/** `t('Start', '开始')`, or `t(phrase)`. */
export function useT(): Translate {
  const language = useLanguage((state) => state.language);
  const answers = useServerAnswers();
  return useCallback(
    (text: Phrase | string, zh?: string) =>
      typeof text === 'string'
        ? inLanguage({ en: text, zh }, language)
        : inPageWords(upToDate(text, answers), language),
    [language, answers],
  );
}
