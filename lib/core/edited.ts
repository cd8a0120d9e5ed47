import type { Thought } from './thought';

/** Whether a person marked this very thought, and not only one that it leads to. */
export function isMarkedByHand({ userMark }: Thought): boolean {
  return userMark !== null && userMark.cause !== 'chosen';
}

/** Whether a person added, scored or marked it. */
export function isEdited(thought: Thought): boolean {
  return thought.byUser || thought.userScore !== null || isMarkedByHand(thought);
}
