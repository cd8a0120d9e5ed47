import type { Json, Store } from '@/lib/core';

/** The store's documents of one kind, with their type. */
export interface Documents<T> {
  get(id: string): T | undefined;
  put(id: string, value: T): void;
  /** Oldest first. */
  list(): T[];
  delete(id: string): void;
  clear(): void;
}

export function documentsOf<T>(store: Store, kind: string): Documents<T> {
  return {
    get: (id) => store.getDocument(kind, id) as T | undefined,
    put: (id, value) => store.putDocument(kind, id, value as Json),
    list: () => store.listDocuments(kind).map(({ value }) => value as T),
    delete: (id) => store.deleteDocument(kind, id),
    clear() {
      for (const { id } of store.listDocuments(kind)) store.deleteDocument(kind, id);
    },
  };
}
