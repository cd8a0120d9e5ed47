import { useEffect, useMemo, useRef } from 'react';
import type { CanvasOverlay } from '@/components/canvas/props';
import { VIABLE } from '@/components/diagnosis/names';
import { useRun, useSession } from '@/lib/client/run-context';
import { isPlaying } from '@/lib/client/run-state';
import { fold, type RunEvent } from '@/lib/core';
import {
  findGroups,
  stretchesOf,
  tellingOf,
  truthsIn,
  type LessonPage,
  type LessonScene,
  type PageRange,
} from '@/lib/course';
import type { Guidance } from './guide';
import type { SceneProps } from './scene';
import { useVisit } from './visit';

/** Keeps a scene's pages in step with its run, however the learner moves the run. */
export function useGuidedRun({
  scene,
  earlier,
  visit,
}: SceneProps): Guidance & { stretch: PageRange; overlay?: CanvasOverlay } {
  const session = useSession();
  const log = useRun((state) => state.events);
  const head = useRun((state) => state.head);
  const playing = useRun(isPlaying);
  const stretches = useMemo(() => stretchesOf(scene, log.slice(0, head)), [scene, log, head]);
  const [wanted, setWanted] = useVisit(visit, 'page');
  // A fork from an early moment may take away the pages after it.
  const index = Math.min(wanted, stretches.length - 1);
  const page = scene.pages[index];
  const stretch = stretches[index];
  const { from, to, targets, left } = stretch;

  const [seen, setSeen] = useVisit(visit, 'seen');
  const arrived = useRun(({ at }) => to !== undefined && at >= to);
  const shown = arrived || seen >= index ? to : undefined;
  useEffect(() => {
    if (to === undefined && seen >= index) setSeen(index - 1);
    if (to === undefined || !arrived || seen >= index) return;
    setSeen(index);
    session.pause();
    session.seek(to);
  }, [session, arrived, to, seen, setSeen, index]);
  useEffect(() => {
    if (shown !== undefined) session.seek(shown);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- on coming back to the scene
  }, []);

  const owed = left.length > 0;
  const wasOwed = useRef(false);
  useEffect(() => {
    const justDone = wasOwed.current && !owed && page.try;
    wasOwed.current = owed;
    if (!justDone) return;
    session.select(null);
    if (to === undefined) session.play();
  }, [session, owed, to, page]);

  const telling = useMemo(
    () => tellingOf(scene, log, { from, to: shown }, earlier),
    [scene, log, from, shown, earlier],
  );
  const ringed = owed ? targets.join() : '';
  const overlay = useMemo(() => {
    if (ringed) return { highlighted: ringed.split(',').map(Number) };
    return shown === undefined ? undefined : overlayOf(scene, page, log.slice(0, shown));
  }, [scene, page, log, shown, ringed]);

  return {
    ...{ index, telling, stretch, overlay },
    busy: playing,
    start: owed ? undefined : () => session.play(),
    turnTo(next) {
      setWanted(next);
      session.pause();
      session.select(null);
      const { from: start, to: end = Infinity } = stretches[next];
      session.seek(seen >= next ? end : start);
    },
  };
}

function overlayOf(
  scene: LessonScene,
  { ring, truth }: LessonPage,
  events: RunEvent[],
): CanvasOverlay | undefined {
  if (!ring && !truth) return undefined;
  const tree = fold(events);
  const truths = truth ? truthsIn(tree) : [];
  return {
    notes: { get: (id) => ({ viable: VIABLE[truths[id]] }) },
    highlighted: findGroups(tree, scene.groups)
      .get(ring ?? '')
      ?.map(({ id }) => id),
  };
}
