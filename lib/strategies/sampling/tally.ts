import {
  checking,
  clip,
  countWeights,
  groupAnswers,
  inLanguage,
  isTied,
  placeOfBest,
  say,
  type Performer,
  type Phrase,
  type Thought,
} from '@/lib/core';

/** A chain's answer, by id, how many votes it counts for, and whether a person's score backs it. */
export type Vote =
  [answer: number, weight: number] | [answer: number, weight: number, backed: true];

interface Row {
  first: Thought;
  count: number;
  voters: number[];
  backed: boolean;
}

const LABEL_LENGTH = 40;

/** Counts votes by meaning, whatever is expected. A tie goes to a person's score, then by order. */
export const countVotes: Performer = async (context, action) => {
  const { tree, spec, problem } = context;
  const votes = action.args?.votes as Vote[];
  const meanings = votes.map(([id]) => String(tree.thoughts[id].meaning));
  const groups = await checking(context, () => groupAnswers(meanings, problem.sameAnswer));
  const counts = countWeights(votes.map(([, score], i) => ({ group: groups[i], score })));
  const rows = ranked(
    counts.map(({ voters, weight }) => ({
      first: tree.thoughts[votes[voters[0]][0]],
      count: weight,
      voters: voters.map((place) => votes[place][0]),
      backed: voters.some((place) => votes[place][2]),
    })),
  );
  const labels = labelsOf(rows);
  const why = resultOf(rows, labels[0]);
  const { final, remark, meaning = null } = rows[0].first;
  const tally = {
    kind: 'tally' as const,
    parents: votes.map(([id]) => id),
    text: inLanguage(why, spec.language),
    picture: {
      kind: 'tally' as const,
      rows: rows.map(({ count }, i) => ({ label: labels[i], count: rounded(count) })),
    },
    final,
    remark,
    meaning,
    meta: { ballot: ballotOf(votes), voters: rows[0].voters },
  };
  return { type: 'expand', drafts: [tally], why };
};

/** The winner, and then the rest by their votes. */
function ranked(rows: Row[]): Row[] {
  const order = rows.toSorted((a, b) => Number(b.backed) - Number(a.backed));
  const winners = order.splice(placeOfBest(order.map(({ count }) => count)) ?? 0, 1);
  return [...winners, ...order.sort((a, b) => b.count - a.count)];
}

export function ballotOf(votes: Vote[]): string {
  return JSON.stringify(votes);
}

/** Long answers may start alike, and are then told apart by their thought's id. */
function labelsOf(rows: Row[]): string[] {
  const labels = rows.map(({ first }) => clip(first.final?.answer ?? '', LABEL_LENGTH));
  const distinct = new Set(labels).size === labels.length;
  return distinct ? labels : labels.map((label, i) => `#${rows[i].first.id} ${label}`);
}

function resultOf(rows: Row[], winner: string): Phrase {
  const count = rounded(rows[0].count);
  const total = rounded(rows.reduce((sum, row) => sum + row.count, 0));
  const tied = rows.filter((row) => isTied(row.count, rows[0].count)).length;
  if (tied === 1) {
    return say(
      `“${winner}” wins with ${count} of ${total} votes.`,
      `“${winner}”以 ${total} 票中的 ${count} 票胜出。`,
    );
  }
  const why =
    rows[0].backed && !rows[1].backed
      ? say(`“${winner}” wins it by your score.`, `你打过分的“${winner}”胜出。`)
      : say(`“${winner}” came first.`, `取最先出现的“${winner}”。`);
  return say(
    `A tie: ${tied} answers each have ${count} of ${total} votes. ${why.en}`,
    `平票：${tied} 个答案各得 ${total} 票中的 ${count} 票。${why.zh}`,
  );
}

/** For showing. A product of many scores is small, and must not read as no vote at all. */
function rounded(votes: number): number {
  return Number(votes < 0.1 ? votes.toPrecision(2) : votes.toFixed(2));
}
