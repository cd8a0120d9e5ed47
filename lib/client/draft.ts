import { useCallback, useSyncExternalStore } from 'react';
import { z } from 'zod';
import { DraftStore } from './draft-store';

const store = new DraftStore(
  () => sessionStorage,
  () => localStorage,
);

export interface SavedDraft<T> {
  /** Undefined until something is typed, so that the default is never stored. */
  value: T | undefined;
  set(value: T): void;
  discard(): void;
  /** Storage is full or blocked, and a reload would lose the value. */
  unsaved: boolean;
}

/**
 * State that outlives a reload, Back and its component. Never give it a secret. The schema checks
 * what storage held: it should check shape alone, because half-typed values are worth keeping.
 */
export function useDraft<T>(key: string, schema: z.ZodType<T>): SavedDraft<T> {
  const value = useSyncExternalStore(store.subscribe, () => store.read(key, schema));
  const unsaved = useSyncExternalStore(store.subscribe, () => store.isUnsaved(key));
  const set = useCallback((next: T) => store.write(key, next), [key]);
  const discard = useCallback(() => store.write(key, undefined), [key]);
  return { value, set, discard, unsaved };
}

const TEXT = z.string();

/** A draft of one field's text. Emptying the field discards it. */
export function useTextDraft(key: string): SavedDraft<string> {
  const draft = useDraft(key, TEXT);
  return { ...draft, set: (text) => (text === '' ? draft.discard() : draft.set(text)) };
}
