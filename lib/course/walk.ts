import { isInputError, type Command, type Language } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { holds } from './conditions';
import { exerciseEdits } from './exercise';
import { planOf } from './experiment';
import { factsOfTrials, withFacts, type LessonFacts } from './facts';
import { specOf, type LessonPage, type LessonScene } from './lesson';
import { stretchesOf, type PageRange } from './moments';
import { tellingOf, unmetAfter, unmetBefore, type SceneResults, type Telling } from './telling';
import { runTrials } from './trials';

/** A scene as it goes on the practice model, for a learner who does just what is asked. */
export interface SceneWalk {
  tellings: Telling[];
  result: LessonFacts;
  /** Whatever the text says that the run does not bear out. */
  faults: string[];
}

export async function walkScene(
  scene: LessonScene,
  language: Language,
  earlier: SceneResults,
): Promise<SceneWalk> {
  const tellings = scene.experiment
    ? await walkExperiment(scene, language, earlier)
    : await walkRun(scene, language, earlier);
  const faults = scene.pages.flatMap((page, index) =>
    faultsOf(page, tellings[index], language).map((it) => `${scene.id}, page ${index + 1}: ${it}`),
  );
  return { tellings, result: tellings.at(-1)?.after ?? new Map(), faults };
}

async function walkExperiment(
  scene: LessonScene,
  language: Language,
  earlier: SceneResults,
): Promise<Telling[]> {
  const experiment = scene.experiment!;
  const trials = await runTrials(planOf(experiment, language));
  const after = withFacts(factsOfTrials(experiment, trials), earlier);
  return scene.pages.map((_, index) => ({
    before: index === 0 ? withFacts(new Map(), earlier) : after,
    after,
  }));
}

async function walkRun(
  scene: LessonScene,
  language: Language,
  earlier: SceneResults,
): Promise<Telling[]> {
  const workspace = new Workspace();
  const { id } = workspace.create(specOf(scene.run!, language));
  const stretches = (): PageRange[] => stretchesOf(scene, workspace.store.read(id, 0));
  /** False when the run refuses, or is waiting for a person whom the lesson does not ask. */
  const moves = async (command: Command): Promise<boolean> => {
    const { seq } = workspace.get(id);
    try {
      workspace.command(id, command);
    } catch (error) {
      if (!isInputError(error)) throw error;
    }
    return (await workspace.settled(id)).seq > seq;
  };

  for (const [index, { try: exercise, until }] of scene.pages.entries()) {
    const stretch = stretches()[index];
    if (!stretch) break;
    for (const edit of exercise ? exerciseEdits(exercise, stretch.left, language) : [])
      await moves(edit);
    const type = until === 'end' ? 'resume' : 'step';
    while (stretches()[index].to === undefined) if (!(await moves({ type }))) break;
  }
  const events = workspace.store.read(id, 0);
  await workspace.close();
  return stretchesOf(scene, events).map((stretch) => tellingOf(scene, events, stretch, earlier));
}

function faultsOf(page: LessonPage, telling: Telling | undefined, language: Language): string[] {
  if (!telling?.after) return ['the run never gets there'];
  const { before, after } = telling;
  const right = page.predict?.choices.filter((choice) => holds(choice.if, after));
  return [
    ...unmetBefore(page, before, language),
    ...unmetAfter(page, after, language),
    ...(right && right.length !== 1 ? [`${right.length} of the choices are right`] : []),
  ];
}
