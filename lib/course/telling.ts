import { fold, type Language, type RunEvent } from '@/lib/core';
import { holds } from './conditions';
import { factsOfRun, withFacts, type LessonFacts } from './facts';
import { findGroups } from './groups';
import type { LessonPage, LessonScene } from './lesson';
import type { PageRange } from './moments';
import { namesInText } from './prose';

/** The facts of the scenes that are over, by id. */
export type SceneResults = Record<string, LessonFacts>;

/** A page's facts where it starts, and where it ends once the run has come there. */
export interface Telling {
  before: LessonFacts;
  after?: LessonFacts;
}

export function tellingOf(
  scene: LessonScene,
  events: readonly RunEvent[],
  { from, to }: Pick<PageRange, 'from' | 'to'>,
  earlier: SceneResults,
): Telling {
  const factsAt = (moment: number): LessonFacts => {
    const tree = fold(events.slice(0, moment));
    return factsOfRun(tree, findGroups(tree, scene.groups));
  };
  const before = factsAt(from);
  return {
    before: withFacts(before, earlier),
    after: to === undefined ? undefined : withFacts(factsAt(to), { ...earlier, before }),
  };
}

/** What the page's opening speaks of, but the run does not have. */
export function unmetBefore(page: LessonPage, before: LessonFacts, language: Language): string[] {
  const { say, predict, try: exercise } = page;
  const texts = [
    say,
    predict?.ask,
    exercise?.ask,
    ...(predict?.choices.map((it) => it.text) ?? []),
  ];
  const names = texts.flatMap((text) => (text ? namesInText(text, language) : []));
  return [...names, ...(exercise ? [exercise.on] : [])].filter((name) => !before.has(name));
}

/** The claims that the run does not bear out, and the facts that the text lacks. */
export function unmetAfter(
  { saw, claims = [] }: LessonPage,
  after: LessonFacts,
  language: Language,
): string[] {
  const names = saw ? namesInText(saw, language) : [];
  return [
    ...claims.filter((claim) => !holds(claim, after)),
    ...names.filter((name) => !after.has(name)),
  ];
}
