import type { Work } from '@/lib/core';

/** What an exported page has in place of a server. */
interface Offline {
  reply(path: string, work: Work): Promise<Response>;
  /** The tabs of a batch's page for which the file holds nothing. */
  emptyTabs: string[];
}

/** Set, before anything is drawn, only in an exported page. */
export let offline: Offline | undefined;

export function goOffline(given: Offline): void {
  offline = given;
}
