import { useLanguage } from '@/lib/client/language';
import { defaultSetup } from '@/lib/client/setup';
import { useSetupDraft } from '@/lib/client/setup-draft';
import { setupInLink } from '@/lib/client/setup-link';

const USUAL = defaultSetup();

/** The first screen's set-up: what the address says, or else the person's draft. */
export function useSetup(query: URLSearchParams, path?: string): ReturnType<typeof useSetupDraft> {
  const language = useLanguage((state) => state.language);
  return useSetupDraft('setup', USUAL, {
    link: { query, path, read: (whole) => setupInLink(whole, language) },
  });
}
