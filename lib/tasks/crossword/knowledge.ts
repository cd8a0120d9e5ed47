import { pick, type Knowledge } from '@/lib/core';
import { BLANK, fits, crosswordRows, SIDE, wordAt } from './slots';
import { writeEntry, type CrosswordState } from './steps';

/** The top row, the first column, then the other rows. One word at a time keeps the tree narrow. */
const ORDER = [0, SIDE, 1, 2, 3, 4];
const WRONG_GUESSES = 2;

/** The practice model cannot read a clue, so its wrong guesses are common words that fit. */
const COMMON_WORDS =
  `about alarm apple beach bread brick candy chair cloud dance dream drink eagle earth event
  field flame fruit ghost grape green happy horse house ideal image index jelly joint judge karma
  kneel knife lemon light lunch magic money music night noble nurse ocean olive order paper piano
  plant queen quick quiet radio river robot salad shore stone table tiger train uncle under urban
  valve video voice water whale world xenon yacht yeast young zebra`
    .toUpperCase()
    .split(/\s+/);

function nextSlot(cells: string): number | undefined {
  return ORDER.find((slot) => wordAt(cells, slot).includes(BLANK));
}

/** It knows only what the given grid tells it. */
export function knowledgeOf(solution: string): Knowledge<CrosswordState> {
  return {
    moves({ cells }) {
      const slot = nextSlot(cells);
      if (slot === undefined) return [];
      const [pattern, right] = [wordAt(cells, slot), wordAt(solution, slot)];
      const guesses = COMMON_WORDS.filter((word) => word !== right && fits(pattern, word));
      // Starting near the right word in the alphabet varies the guesses from game to game.
      const near = Math.max(0, guesses.findIndex((word) => word > right) - 1);
      const words = [right, ...guesses.slice(near, near + WRONG_GUESSES)];
      return words.filter((word) => fits(pattern, word)).map((word) => writeEntry(slot, word));
    },
    // A search takes the first full grid on trust, so a judge that is often unsure would rarely do.
    rates: () => ({ viable: { likely: 0.2, impossible: 0.02 }, dead: { likely: 0.1, sure: 0.01 } }),
    slip({ cells }, random) {
      const slot = nextSlot(cells);
      if (slot === undefined) return undefined;
      const word = pick(COMMON_WORDS, random);
      return writeEntry(slot, fits(wordAt(cells, slot), word) ? `${word}S` : word);
    },
    answer({ cells }, random) {
      const guess = (row: string): string =>
        row.includes(BLANK) ? pick(COMMON_WORDS, random) : row;
      return crosswordRows(cells).map(guess).join(' ');
    },
  };
}
