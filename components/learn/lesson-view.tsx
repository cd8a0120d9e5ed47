import { useEffect, useState, type ReactElement } from 'react';
import { usePresenting } from '@/components/run/use-presenting';
import { Loading, useDocumentTitle } from '@/components/ui';
import { useLanguage } from '@/lib/client/language';
import type { Lesson } from '@/lib/course';
import { ExperimentScene } from './experiment-scene';
import { LessonHeader } from './lesson-header';
import { noteProgress, useMemory } from './memory';
import { Recap } from './recap';
import { RunScene } from './run-scene';
import { useResults } from './use-results';
import { newVisit } from './visit';
import { useWords } from './words';

interface LessonViewProps {
  lesson: Lesson;
  number: number;
  next?: Lesson;
}

/** A class goes from one lesson to the next without leaving presenter mode. */
let presented = false;

export function LessonView({ lesson, number, next }: LessonViewProps): ReactElement {
  const { id, scenes } = lesson;
  const words = useWords();
  const pageLanguage = useLanguage((state) => state.language);
  const { presenting, togglePresenting } = usePresenting(presented);
  useEffect(() => void (presented = presenting), [presenting]);
  const [model, setModel] = useState<string | null>(null);
  const [visits, setVisits] = useState(() => scenes.map(newVisit));
  const [index, goTo] = useState(() => {
    const { scene = 0 } = useMemory.getState().progress.find((it) => it.id === id) ?? {};
    return scene < scenes.length ? scene : 0;
  });
  const move = (by: number): void =>
    by === 0 ? setVisits(visits.with(index, newVisit())) : goTo(Math.max(0, index + by));
  const switchTo = (chosen: string | null): void => {
    setModel(chosen);
    setVisits(scenes.map(newVisit));
    goTo(0);
  };
  const visit = visits.at(index);
  const language = visit?.language ?? pageLanguage;
  const results = useResults(lesson, visits, { index, model, language });
  useDocumentTitle(words(lesson.title));
  useEffect(() => noteProgress(id, index, index === scenes.length), [id, index, scenes.length]);

  const body = (): ReactElement => {
    const scene = scenes[index];
    if (!results) return <Loading />;
    if (!visit) return <Recap {...{ lesson, next, visits, model }} onBack={() => move(-1)} />;
    const View = scene.run ? RunScene : ExperimentScene;
    return (
      <View
        key={`${visit.key} ${language}`}
        {...{ scene, visit, language, model, presenting }}
        name={`${words(lesson.title)} · ${words(scene.title)}`}
        question={index === 0 ? lesson.question : undefined}
        earlier={results}
        onMove={move}
      />
    );
  };
  return (
    <>
      <LessonHeader
        {...{ lesson, number, index, model, presenting }}
        onScene={goTo}
        onModel={switchTo}
        onPresent={togglePresenting}
      />
      {body()}
    </>
  );
}
