import { useCallback } from 'react';
import { create } from 'zustand';
import { inLanguage, type Language, type Phrase } from '@/lib/core';
import type { inPageWords } from './error-words';
import { fieldPathsIn } from './error-paths';
import { upToDate, useServerAnswers } from './server-state';

export const useLanguage = create<{ language: Language }>(() => ({ language: 'en' }));

/** The forms' labels come with every task and strategy, so they wait for an error that needs them. */
const useErrorWords = create<{ reword?: typeof inPageWords }>(() => ({}));

function fetchErrorWords(): void {
  import('./error-words').then(
    ({ inPageWords }) => useErrorWords.setState({ reword: inPageWords }),
    // The error is then shown in the words of the API.
    () => undefined,
  );
}

export interface Translate {
  (phrase: Phrase): string;
  (en: string, zh: string): string;
}

/** `t('Start', '开始')`, or `t(phrase)`. */
export function useT(): Translate {
  const language = useLanguage((state) => state.language);
  const answers = useServerAnswers();
  const reword = useErrorWords((state) => state.reword);
  return useCallback(
    (text: Phrase | string, zh?: string) => {
      if (typeof text === 'string') return inLanguage({ en: text, zh }, language);
      if (!reword && fieldPathsIn(text).length > 0) fetchErrorWords();
      return (reword ?? inLanguage)(upToDate(text, answers), language);
    },
    [language, answers, reword],
  );
}
