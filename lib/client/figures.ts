import { formatCount, say, type Language, type Phrase } from '@/lib/core';

/** Dollars, with enough decimals that a small cost does not read as nothing. */
export function formatCost(cost: number): string {
  if (cost === 0) return '$0';
  if (cost < 0.0001) return '<$0.0001';
  return `$${cost.toFixed(cost < 0.1 ? 4 : 2)}`;
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** Making a format takes a hundred times as long as using one. */
const MOMENT_FORMATS = new Map<string, Intl.DateTimeFormat>();

export function formatMoment(time: number, language: Language, timeZone?: string): string {
  const key = `${language} ${timeZone?.toLowerCase()}`;
  const format =
    MOMENT_FORMATS.get(key) ??
    new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short', timeZone });
  MOMENT_FORMATS.set(key, format);
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? String(date) : format.format(date);
}

export function countThoughts(count: number): Phrase {
  const figure = formatCount(count);
  return say(`${figure} ${count === 1 ? 'thought' : 'thoughts'}`, `${figure} 个想法`);
}
