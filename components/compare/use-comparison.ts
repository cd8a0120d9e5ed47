import { useEffect } from 'react';
import { COMPARISON_FORM } from '@/lib/client/comparison-draft';
import { useFormDraft, type FormDraft } from '@/lib/client/form-draft';
import { useLanguage } from '@/lib/client/language';
import { linkWith, LONGEST_LINK } from '@/lib/client/long-link';
import { comparisonInLink, queryOf, type Comparison } from '@/lib/course/compare';

/** Browsers refuse a page that rewrites its address at every key. */
const SETTLE_MS = 300;

/** The set-up, which begins as the address or the person's draft says, and is kept in both. */
export function useComparison(
  path: string,
  query: URLSearchParams,
): FormDraft<Comparison> & { link: string } {
  const language = useLanguage((state) => state.language);
  const read = (whole: URLSearchParams, draft?: Comparison): Comparison | undefined => {
    // The draft's own address may hold half-typed values, which no link could.
    const isOwn = draft && `${queryOf(draft, language)}` === `${whole}`;
    return isOwn ? undefined : comparisonInLink(whole);
  };
  const kept = useFormDraft('compare', COMPARISON_FORM, { path, query, read });
  const link = linkWith(path, queryOf(kept.form, language));
  const drafted = kept.draft.value;
  useEffect(() => {
    if (!drafted || link.length > LONGEST_LINK) return;
    const timer = setTimeout(() => history.replaceState(null, '', link), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [drafted, link]);
  return { ...kept, link };
}
