import { useEffect, useMemo, useState } from 'react';
import type { Language } from '@/lib/core';
import { walkScene, type Lesson, type SceneResults } from '@/lib/course';
import type { Visit } from './visit';

interface Place {
  index: number;
  model: string | null;
  language: Language;
}

/**
 * What the scenes before this one came to. On the practice model, a run that the learner did not
 * finish in this language is made unseen, so that later pages can still compare with it; until then
 * there are no results.
 */
export function useResults(
  { scenes }: Lesson,
  visits: readonly Visit[],
  { index, model, language }: Place,
): SceneResults | undefined {
  const [walked, setWalked] = useState<Partial<Record<Language, SceneResults>>>({});
  const results = useMemo(() => {
    const own = scenes.slice(0, index).flatMap(({ id, run }, at) => {
      const { result, language: itsLanguage = language } = visits[at];
      const comparable = model !== null || !run || itsLanguage === language;
      return result && comparable ? [[id, result] as const] : [];
    });
    return { ...(model === null && walked[language]), ...Object.fromEntries(own) };
  }, [scenes, visits, index, model, language, walked]);
  const skipped =
    model === null && index < scenes.length
      ? scenes.slice(0, index).find(({ id, run }) => run && !Object.hasOwn(results, id))
      : undefined;

  useEffect(() => {
    if (!skipped) return;
    void walkScene(skipped, language, results).then(({ result }) =>
      setWalked((all) => ({ ...all, [language]: { ...all[language], [skipped.id]: result } })),
    );
  }, [skipped, language, results]);
  return skipped ? undefined : results;
}
