import { create } from 'zustand';
import type { Language } from '@/lib/core';
import { useLanguage } from './language';
import { THEME_KEY } from './theme-script';

const LANGUAGE_KEY = 'thoughtscope.language';

type Theme = 'light' | 'dark';

export const useTheme = create<{ theme: Theme }>(() => ({ theme: 'light' }));

/** Reads what `remember` kept. A private window or an embedded page may have no storage. */
export function recall(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Gives whether it was stored. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    // Without storage the choice lasts until the page is closed.
    return false;
  }
}

function showLanguage(language: Language): void {
  useLanguage.setState({ language });
  document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
}

function showTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState({ theme });
}

export function setLanguage(language: Language): void {
  remember(LANGUAGE_KEY, language);
  showLanguage(language);
}

export function setTheme(theme: Theme): void {
  remember(THEME_KEY, theme);
  showTheme(theme);
}

/** Applies what the page asks for, or else the person's earlier choices, or else the browser's. */
export function loadPreferences(asked: { language?: string; theme?: string } = {}): void {
  const wanted =
    asked.language ??
    recall(LANGUAGE_KEY) ??
    navigator.languages.find((tag) => /^(en|zh)\b/.test(tag));
  showLanguage(wanted?.startsWith('zh') ? 'zh' : 'en');

  if (asked.theme === 'light' || asked.theme === 'dark') return showTheme(asked.theme);
  const dark = matchMedia('(prefers-color-scheme: dark)');
  dark.onchange = () => showTheme(chosenTheme(dark.matches));
  showTheme(chosenTheme(dark.matches));
}

function chosenTheme(systemIsDark: boolean): Theme {
  const chosen = recall(THEME_KEY);
  return (chosen === null ? systemIsDark : chosen === 'dark') ? 'dark' : 'light';
}
