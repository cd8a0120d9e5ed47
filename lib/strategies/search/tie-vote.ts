import { say, type Performer, type Step, type Thought } from '@/lib/core';
import { holdVote } from '@/lib/reasoning';

/** Whether a vote put this thought ahead of the others that tied with it. */
export function wonVote(thought: Thought): boolean {
  return thought.mark?.mark === 'open' && thought.mark.cause === 'tie';
}

export function tieVoteStep({ nodes, room }: { nodes: number[]; room: number }): Step {
  const { length } = nodes;
  return {
    line: 'cut',
    why: say(
      `${length} thoughts tie at the cut, with room for ${room}. The model votes on them.`,
      `${length} 个想法在分数线上持平，只能留下 ${room} 个。请模型投票。`,
    ),
    actions: [{ do: 'prune', via: 'vote', marks: [], args: { nodes, room } }],
  };
}

export const voteOnTie: Performer = async (context, { args }) => {
  const { nodes, room } = args as { nodes: number[]; room: number };
  const thoughts = nodes.map((id) => context.tree.thoughts[id]);
  const votes = await holdVote(context, thoughts, { round: 0 });
  const shares = new Map(nodes.map((id, i) => [id, votes[i].score ?? 0]));
  const ranked = nodes.toSorted((a, b) => shares.get(b)! - shares.get(a)!);
  const marks = ranked.map((id, place) => {
    const share = `${Math.round(shares.get(id)! * 100)}%`;
    const [mark, en, zh] =
      place < room
        ? (['open', 'stayed', '得以保留'] as const)
        : (['pruned', 'lost', '落选'] as const);
    const why = say(
      `It tied at the cut, and ${en} with ${share} of the vote.`,
      `它与分数线持平，以 ${share} 的得票${zh}。`,
    );
    return { nodes: [id], mark, cause: 'tie' as const, why };
  });
  return { type: 'prune', marks };
};
