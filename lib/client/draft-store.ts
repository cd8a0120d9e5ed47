import { z } from 'zod';

const PREFIX = 'thoughtscope.draft.';
const KEPT_MS = 90 * 24 * 60 * 60 * 1000;

/** An entry with no value says that the draft was discarded. */
const entrySchema = z.object({ at: z.number(), value: z.unknown().optional() });

/** Merely naming a storage throws where a browser blocks it, so each is reached through a function. */
type Place = () => Storage;

interface Held {
  value: unknown;
  /** The entry as it was stored. */
  text?: string | null;
  unsaved?: boolean;
}

function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

function entryOf(text?: string | null): z.infer<typeof entrySchema> | undefined {
  return attempt(() => entrySchema.parse(JSON.parse(text ?? '')));
}

function textIn(place: Place, key: string): string | null | undefined {
  return attempt(() => place().getItem(PREFIX + key));
}

function put(place: Place, key: string, text: string): boolean {
  return attempt(() => place().setItem(PREFIX + key, text) ?? true) ?? false;
}

function remove(place: Place, key: string): void {
  attempt(() => place().removeItem(PREFIX + key));
}

/**
 * What a person has typed and not yet sent. Each tab has its own copy, so another tab never changes
 * a form under their hands, or across a reload. A new tab begins with what was typed last anywhere.
 */
export class DraftStore {
  private readonly held = new Map<string, Held>();
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly tab: Place,
    private readonly browser: Place,
  ) {}

  /** A stored value of another shape counts as none. */
  read<T>(key: string, schema: z.ZodType<T>): T | undefined {
    if (this.held.size === 0) attempt(() => this.forgetOld());
    if (!this.held.has(key)) {
      const text = textIn(this.tab, key) ?? textIn(this.browser, key);
      this.held.set(key, { text, value: schema.safeParse(entryOf(text)?.value).data });
    }
    return this.held.get(key)?.value as T | undefined;
  }

  /** Undefined discards the draft, but not what another tab has typed since. */
  write(key: string, value: unknown): void {
    const text = JSON.stringify({ at: Date.now(), value });
    const inTab = put(this.tab, key, text);
    if (!inTab) remove(this.tab, key);
    const discarded = value === undefined;
    const ours = textIn(this.browser, key) === this.held.get(key)?.text;
    if (discarded && ours) remove(this.browser, key);
    const saved = discarded || put(this.browser, key, text) || inTab;
    this.held.set(key, { text, value, unsaved: !saved });
    for (const listener of this.listeners) listener();
  }

  /** Whether storage refused the draft, so that it lasts only until the page is reloaded. */
  isUnsaved(key: string): boolean {
    return this.held.get(key)?.unsaved ?? false;
  }

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private forgetOld(): void {
    const storage = this.browser();
    const names = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
    for (const name of names.filter((it) => it.startsWith(PREFIX))) {
      const at = entryOf(storage.getItem(name))?.at ?? 0;
      if (Date.now() - at > KEPT_MS) storage.removeItem(name);
    }
  }
}
