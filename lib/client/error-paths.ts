import type { Phrase } from '@/lib/core';

/** An input error names its field by the same path in both languages, which no other phrase does. */
const PATH_BEFORE_CAUSE = /(?<=^|：)[a-z]\w*(?:\.[\w-]+)*(?=：)/g;
const FILE_NAME = /\.(jsonl?|csv|tsv|txt|xlsx|gz|md)$/i;

/** The paths of the fields that a phrase seems to be about. */
export function fieldPathsIn({ en, zh = '' }: Phrase): string[] {
  const paths = zh.match(PATH_BEFORE_CAUSE) ?? [];
  return paths.filter((path) => en.includes(`${path}: `) && !FILE_NAME.test(path));
}
