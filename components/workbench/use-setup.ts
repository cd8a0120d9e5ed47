import { useEffect, useEffectEvent, useRef } from 'react';
import { useLanguage } from '@/lib/client/language';
import { defaultSetup } from '@/lib/client/setup';
import { useSetupDraft } from '@/lib/client/setup-draft';
import { setupInLink } from '@/lib/client/setup-link';

const USUAL = defaultSetup();

/** The first screen's set-up: what the address says, or else the person's draft. */
export function useSetup(query: URLSearchParams, path?: string): ReturnType<typeof useSetupDraft> {
  const language = useLanguage((state) => state.language);
  const form = useSetupDraft('setup', USUAL, {
    link: { query, path, read: (whole) => setupInLink(whole, language) },
  });
  // A pasted problem arrives as a link, while the form is on the page already.
  const address = path === undefined ? '' : query.toString();
  const followed = useRef(address);
  const follow = useEffectEvent(() => {
    form.followLink();
    document.querySelector<HTMLElement>('aside textarea')?.focus();
  });
  useEffect(() => {
    if (address !== followed.current && address !== '') follow();
    followed.current = address;
  }, [address]);
  return form;
}
