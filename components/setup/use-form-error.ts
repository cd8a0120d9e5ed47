import { useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { inPageWords } from '@/lib/client/error-words';
import { useLanguage, useT } from '@/lib/client/language';
import { inLanguage, phraseOf } from '@/lib/core';

/** Finds the message for a field, or for a group of fields, by its place in a spec. */
export type ErrorAt = (place: string) => string | undefined;

interface FormError {
  form: RefObject<HTMLFormElement | null>;
  errorAt: ErrorAt;
  /** The whole message, when no field on the form has shown it. */
  unplaced?: string;
}

/** An input error begins with its field's place, such as "options.width: ". */
export function useFormError(error: unknown): FormError {
  const t = useT();
  const language = useLanguage((state) => state.language);
  const form = useRef<HTMLFormElement>(null);
  const [placed, setPlaced] = useState(true);
  useLayoutEffect(() => {
    const field = form.current?.querySelector<HTMLElement>('[aria-invalid=true]');
    if (error) field?.focus();
    setPlaced(Boolean(field));
  }, [error]);

  const phrase = error ? phraseOf(error) : undefined;
  const errorAt: ErrorAt = (place) => {
    const message = phrase && inLanguage(phrase, language);
    if (!phrase || !message?.startsWith(place) || !/[.:：]/.test(message[place.length]))
      return undefined;
    const cause = inPageWords(phrase, language, message.slice(0, place.length + 1)).trimStart();
    return cause.charAt(0).toUpperCase() + cause.slice(1);
  };
  return { form, errorAt, unplaced: placed ? undefined : phrase && t(phrase) };
}
