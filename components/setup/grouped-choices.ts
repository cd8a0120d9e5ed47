import type { Choice } from '@/components/ui/field';
import type { Phrase } from '@/lib/core';

interface Titled {
  id: string;
  title: Phrase;
}

/** The tasks or strategies on offer as a menu's choices, each under its group's title. */
export function groupedChoices(
  groups: { title: Phrase; members: Titled[] }[],
  offered: readonly Titled[],
  t: (phrase: Phrase) => string,
): Choice[] {
  const choices = groups.flatMap(({ title: group, members }) =>
    members
      .filter((member) => offered.some(({ id }) => id === member.id))
      .map(({ id, title }) => ({ value: id, label: t(title), group: t(group) })),
  );
  const ungrouped = offered.filter(({ id }) => !choices.some(({ value }) => value === id));
  return [...choices, ...ungrouped.map(({ id, title }) => ({ value: id, label: t(title) }))];
}
