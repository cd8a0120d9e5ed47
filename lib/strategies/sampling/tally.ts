import { clip, inLanguage, say, type Performer, type Phrase, type Thought } from '@/lib/core';

/** A chain's answer, by id, how many votes it counts for, and whether a person's score backs it. */
export type Vote =
  [answer: number, weight: number] | [answer: number, weight: number, backed: true];

interface Row {
  first: Thought;
  count: number;
  voters: number[];
  meanings: Set<string>;
  backed?: boolean;
}

const LABEL_LENGTH = 40;

/** Counts votes by meaning, whatever is expected. A tie goes to a person's score, then by order. */
export const countVotes: Performer = async ({ tree, spec, problem }, action) => {
  const votes = action.args?.votes as Vote[];
  const groups: Row[] = [];
  for (const [id, weight, backed] of votes) {
    const thought = tree.thoughts[id];
    const meaning = String(thought.meta?.meaning);
    // "3" is the same as "3 apples" and as "3 pears", so a vote must match all of its group.
    const isSame = (other: string): boolean => problem.sameAnswer?.(meaning, other) ?? false;
    const row =
      groups.find(({ meanings }) => meanings.has(meaning)) ??
      groups.find(({ meanings }) => [...meanings].every(isSame)) ??
      groups[groups.push({ first: thought, count: 0, voters: [], meanings: new Set() }) - 1];
    row.count = rounded(row.count + weight);
    row.backed ||= backed;
    row.voters.push(id);
    row.meanings.add(meaning);
  }
  const rows = groups.sort((a, b) => b.count - a.count || Number(!a.backed) - Number(!b.backed));
  const labels = labelsOf(rows);
  const why = resultOf(rows, labels[0]);
  const { final, remark, meta } = rows[0].first;
  const tally = {
    kind: 'tally' as const,
    parents: votes.map(([id]) => id),
    text: inLanguage(why, spec.language),
    picture: {
      kind: 'tally' as const,
      rows: rows.map(({ count }, i) => ({ label: labels[i], count })),
    },
    final,
    remark,
    meta: { ballot: ballotOf(votes), meaning: meta?.meaning ?? null, voters: rows[0].voters },
  };
  return { type: 'expand', drafts: [tally], why };
};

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
  const { count } = rows[0];
  const total = rounded(rows.reduce((sum, row) => sum + row.count, 0));
  const tied = rows.filter((row) => row.count === count).length;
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

function rounded(votes: number): number {
  return Math.round(votes * 100) / 100;
}
