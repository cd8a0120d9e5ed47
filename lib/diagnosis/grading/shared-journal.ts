import { PRACTICE_MODEL, TOOL_ROLE, type CallRecord, type Store } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import type { CallStore } from '@/lib/runner';
import { MemoryStore } from '@/lib/store/memory-store';
import { documentsOf } from '../documents';

/** One holder's replies. Prompts are left out: those of a chain grow with the square of its length. */
export function journalReplies(store: Store, holder: string): CallStore {
  const calls = documentsOf<CallRecord>(store, holder);
  return {
    listCalls: () => calls.list(),
    getCall: (_, key) => calls.get(key),
    putCall: (_, call) => calls.put(call.key, { ...call, prompt: { messages: [] } }),
  };
}

/** Who holds the reply to a request, and the server that gave it. */
interface Entry {
  holder: string;
  address?: string;
}

const INDEX = 'shared-reply';
const PASSING = 'passing';

/**
 * The journal of stored work, which also finds what any other work has paid for, unless it is to
 * ask `fresh`.
 */
export function sharedJournal(workspace: Workspace, holder: string, fresh = false): CallStore {
  const own = journalReplies(workspace.store, holder);
  return {
    listCalls: own.listCalls,
    getCall: (_, key) => own.getCall(holder, key) ?? (fresh ? undefined : find(workspace, key)),
    putCall(_, call) {
      own.putCall(holder, call);
      share(workspace, holder, call);
    },
  };
}

/** The same for work that keeps no journal here. What it pays for is shared only under a `holder`. */
export function passingJournal(
  workspace: Workspace,
  { fresh, holder }: { fresh?: boolean; holder?: string },
): CallStore {
  const own = journalReplies(new MemoryStore(), PASSING);
  return {
    listCalls: () => [],
    getCall: (_, key) => own.getCall(PASSING, key) ?? (fresh ? undefined : find(workspace, key)),
    putCall(_, call) {
      own.putCall(PASSING, call);
      if (holder && canBeShared(call)) sharedJournal(workspace, holder).putCall(holder, call);
    },
  };
}

/** The user's own code may have changed, and the simulator has dials that no key covers. */
function canBeShared({ role, model }: CallRecord): boolean {
  return role !== TOOL_ROLE && model !== PRACTICE_MODEL;
}

function share({ store, environment }: Workspace, holder: string, call: CallRecord): void {
  if (!canBeShared(call)) return;
  const address = environment.services.addressOf?.(call.model);
  documentsOf<Entry>(store, INDEX).put(call.key, { holder, address });
}

/** The same name on another server may be another model. */
function find({ store, environment }: Workspace, key: string): CallRecord | undefined {
  const entry = documentsOf<Entry>(store, INDEX).get(key);
  const call = entry && journalReplies(store, entry.holder).getCall(entry.holder, key);
  return call && entry.address === environment.services.addressOf?.(call.model) ? call : undefined;
}

export function deleteJournal(store: Store, holder: string): void {
  const index = documentsOf<Entry>(store, INDEX);
  for (const { id } of store.listDocuments(holder)) {
    if (index.get(id)?.holder === holder) index.delete(id);
    store.deleteDocument(holder, id);
  }
}
