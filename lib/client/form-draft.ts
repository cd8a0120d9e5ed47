import { useMemo, useState } from 'react';
import { z } from 'zod';
import { phraseOf, type Phrase } from '@/lib/core';
import { useDraft } from './draft';
import { wholeQuery } from './long-link';
import type { Aside, Switched } from './set-aside';

/** A kind of form whose contents are kept. */
export interface FormKind<Form> {
  usual: Form;
  /** The shape that a stored form must have to be shown. */
  shape: z.ZodType;
  change(before: Form, after: Form, aside: Aside): Switched<Form>;
}

/** The address that a form was opened by. */
export interface FormLink<Form> {
  query: URLSearchParams;
  /** The page's address with no link in it. Missing while another page is shown. */
  path?: string;
  /** Undefined when the draft should be shown. Throws for a broken link. */
  read(query: URLSearchParams, draft?: Form): Form | undefined;
}

export interface FormDraft<Form> {
  form: Form;
  setForm(form: Form): void;
  /** Shows what the address says now, for a form that stayed on the page while it changed. */
  followLink(): void;
  /** What is wrong with the link that the page was opened by. */
  brokenLink?: Phrase;
  /** For `DraftNote`. It has no value while the form shows its default, or a link. */
  draft: { value?: Form; unsaved: boolean; discard(): void; bringBack?(): void };
}

interface Snapshot<Form> {
  form: Form;
  aside: Aside;
}

/** `earlier` is the draft that was last discarded or written over. */
interface Stored<Form> {
  now?: Snapshot<Form>;
  earlier?: Snapshot<Form>;
}

/**
 * A whole form as a draft. A link is shown in the draft's place, and becomes the draft only when it
 * is changed.
 */
export function useFormDraft<Form>(
  key: string,
  kind: FormKind<Form>,
  link?: FormLink<Form>,
): FormDraft<Form> {
  const schema = useMemo(() => storedSchema<Form>(kind.shape), [kind.shape]);
  const { value: { now, earlier } = {}, set, unsaved } = useDraft(key, schema);
  const opened = (): ReturnType<typeof open<Form>> => link && open(link, kind.usual, now?.form);
  const [linked, setLinked] = useState(opened);
  const form = linked?.form ?? now?.form ?? kind.usual;

  const keep = (stored: Stored<Form>): void => {
    set(stored);
    setLinked(undefined);
    // A reload must not open what the address still says.
    if (link?.path && location.href.includes('?')) history.replaceState(null, '', link.path);
  };
  const setForm = (changed: Form): void => {
    const held = now && linked ? kind.change(now.form, form, now.aside).aside : now?.aside;
    const switched = kind.change(form, changed, held ?? {});
    // What was set aside long ago may have a shape that the form can no longer show.
    const fits = kind.shape.safeParse(switched.form).success;
    const { overwrote, ...next } = fits ? switched : kind.change(form, changed, {});
    const replaced = overwrote ? { form, aside: next.aside } : now && earlier;
    keep({ now: next, earlier: linked && now ? now : replaced });
  };
  const restored = linked ? now && { now, earlier } : earlier && { now: earlier, earlier: now };
  const draft = {
    value: linked ? undefined : now?.form,
    unsaved: unsaved && now !== undefined,
    discard: () => keep({ earlier: now }),
    bringBack: restored && (() => keep(restored)),
  };
  const followLink = (): void => setLinked(opened());
  return { form, setForm, draft, followLink, brokenLink: linked?.brokenLink };
}

function open<Form>(
  link: FormLink<Form>,
  usual: Form,
  draft?: Form,
): { form: Form; brokenLink?: Phrase } | undefined {
  try {
    const form = link.read(wholeQuery(link.query, location.hash), draft);
    return form ? { form } : undefined;
  } catch (error) {
    return { form: usual, brokenLink: phraseOf(error) };
  }
}

function storedSchema<Form>(shape: z.ZodType): z.ZodType<Stored<Form>> {
  const form = z.custom<Form>((value) => shape.safeParse(value).success);
  const snapshot = z.object({ form, aside: z.record(z.string(), z.looseObject({})) });
  const optional = snapshot.optional().catch(undefined);
  return z.object({ now: optional, earlier: optional });
}
