import { httpBackend } from './http-backend';
import { Playhead } from './playhead';
import { runIdInPath, viewInLink } from './run-link';

let early: { runId: string; playhead: Playhead } | undefined;

/** Starts reading the run that the address names, before the code of its page has been fetched. */
export function readRunEarly(): Playhead | undefined {
  const runId = runIdInPath(location.pathname);
  if (!runId) return undefined;
  const { at } = viewInLink(new URLSearchParams(location.search));
  const moment = at === undefined ? {} : { at: Math.max(1, at), following: false };
  early = { runId, playhead: new Playhead(httpBackend, moment) };
  early.playhead.follow(runId);
  return early.playhead;
}

/** What has been read of the run so far, for its page to go on from. */
export function earlyPlayhead(runId: string): Playhead | undefined {
  return early?.runId === runId ? early.playhead : undefined;
}

export function forgetEarlyRun(): void {
  early?.playhead.close();
  early = undefined;
}
