/** The largest files and pictures that are read or drawn. Beyond them the answer is a refusal. */
export const FILE_LIMITS = {
  bytes: 256 * 1024 * 1024,
  /** What a list in a .gz or .xlsx file may unpack to. */
  unpacked: 64 * 1024 * 1024,
  /** Levels of lists and objects inside one another, in JSON. */
  nesting: 200,
  /** Runs in an imported file. */
  runs: 100_000,
  /** In Graph of Thoughts output, where each is compared with all of the operation before. */
  thoughtsPerOperation: 1000,
  /** What a PNG, a PDF or a column draws, after folding, and the formulas that any picture typesets. */
  figure: { thoughts: 5000, characters: 1_000_000, formulas: 2000 },
} as const;
