import { expect, test } from 'vitest';
import { makeCut, type CutTerms } from './cut';

/** Each entrant's placing, in the order given, with a star where it goes on. */
function placed(scores: (number | null)[], terms: Omit<CutTerms, 'entrants'>) {
  const entrants = scores.map((_, id) => id);
  const { placings, kept } = makeCut({ entrants, ...terms }, (id) => scores[id]);
  return entrants.map((id) => placings.get(id) + (kept.includes(id) ? '*' : '')).join(' ');
}

const one = { rule: { width: 1 } };

test.each<[string, (number | null)[], Omit<CutTerms, 'entrants'>, string]>([
  ['a tie goes to the earlier', [0.2, 0.5, 0.5], one, 'cut kept* tie'],
  ['unscored ranks last', [null, 0], one, 'cut kept*'],
  ['equals may all stay', [1, 1, 0], { rule: { width: 1, ties: 'keep-all' } }, 'kept* kept* cut'],
  ['a vote settles a tie', [1, 1], { rule: { width: 1, ties: 'vote' }, voted: [1] }, 'tie kept*'],
  ['a person’s score wins a tie', [1, 0], { ...one, userScores: [[1, 1]] }, 'tie kept*'],
  ['a person’s keep takes no place', [1, 0], { ...one, userKept: [1] }, 'kept* cut*'],
  [
    'the best twin stands',
    [0.8, 1, 0],
    { rule: { width: 2 }, twins: [[0, 1]] },
    'twin kept* kept*',
  ],
  ['or the one that is kept', [0, 1], { ...one, twins: [[0, 1]], userKept: [0] }, 'kept* twin'],
  ['a state seen above is out', [1, 0], { ...one, seen: [0] }, 'twin kept*'],
  ['no places keep nothing', [1, null], { rule: { width: 0 } }, 'cut cut'],
  [
    'unscored passes a threshold',
    [0.4, 0.3, null],
    { rule: { threshold: 0.4 } },
    'kept* cut kept*',
  ],
])('%s', (_, scores, terms, expected) => {
  expect(placed(scores, terms)).toBe(expected);
});

test('a vote is needed until one fills exactly the places that are left', () => {
  const needs = (voted: number[]) =>
    makeCut({ rule: { width: 2, ties: 'vote' }, entrants: [0, 1, 2], voted }, () => 1).needsVote;
  expect([[], [2], [1, 2]].map(needs)).toEqual([true, true, false]);
});
