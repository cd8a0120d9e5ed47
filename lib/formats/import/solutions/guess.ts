import { say, type Phrase } from '@/lib/core';
import { isChat } from '@/lib/formats/lists/records';
import { isRecord } from '@/lib/formats/text/parse-json';
import { isBlank, unpackedTexts } from './cells';
import type { Field, Paths } from './field-map';
import { pathNamed } from './field-names';
import { valueAt } from './paths';
import type { Rows } from './rows';

/** A mapping while it is worked out. What a person has given is never changed. */
export class Guess {
  readonly paths: Paths;
  /** Where another reading was as likely. */
  readonly doubts: Phrase[] = [];
  /** The paths that hold values and no further fields: without a `*`, and with one. */
  readonly plain: string[];
  readonly listed: string[];

  constructor(
    readonly rows: Rows,
    readonly given: Paths,
  ) {
    this.paths = { ...given };
    const leaves = rows.paths.filter((path) => !this.valuesAt(path).some(holdsFields));
    this.plain = leaves.filter((path) => !path.includes('*'));
    this.listed = leaves.filter((path) => path.includes('*'));
  }

  has(field: Field): boolean {
    return Boolean(this.paths[field]?.length);
  }

  valuesAt(path: string): unknown[] {
    return this.rows.first.map((row) => valueAt(row, path)).filter((value) => !isBlank(value));
  }

  valuesOf(field: Field): unknown[] {
    return this.paths[field]?.flatMap((path) => this.valuesAt(path)) ?? [];
  }

  free(paths: string[]): string[] {
    const taken = Object.values(this.paths).flat();
    return paths.filter((path) => !taken.includes(path));
  }

  /** Gives a field that is still open the free path with the best of the names. */
  find(field: Field, names: string[], among = this.plain): string | undefined {
    const path = this.paths[field] ? undefined : pathNamed(this.free(among), names);
    if (path !== undefined) this.paths[field] = [path];
    return path;
  }

  move(from: Field, to: Field, meaning?: Phrase): void {
    if (this.given[from] || this.paths[to]) return;
    this.paths[to] = this.paths[from];
    delete this.paths[from];
    if (meaning) this.doubt(to, meaning);
  }

  doubt(field: Field, { en, zh }: Phrase): void {
    const path = this.paths[field]?.[0];
    this.doubts.push(say(`"${path}" was taken for ${en}.`, `“${path}”被当作${zh}。`));
  }
}

function holdsFields(value: unknown): boolean {
  const inner = unpackedTexts(value);
  return !isChat(inner) && [inner].flat().some(isRecord);
}
