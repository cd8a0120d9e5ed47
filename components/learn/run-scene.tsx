import clsx from 'clsx';
import { useEffect, type ReactElement } from 'react';
import { Pseudocode, RunGate, RunView, useRunKeys } from '@/components/run';
import { Button, Disclosure, FailureMessage, Loading } from '@/components/ui';
import { strategyOf } from '@/lib/client/abilities';
import type { Backend } from '@/lib/client/backend';
import { useT } from '@/lib/client/language';
import { recalledSpeed } from '@/lib/client/replay';
import { RunProvider, useRun, useSession } from '@/lib/client/run-context';
import { describeSpending, spendingAt, spendingOf } from '@/lib/client/spending';
import { exerciseEdits } from '@/lib/course';
import { ExerciseCard } from './exercise-card';
import { LessonGuide } from './guide';
import type { SceneProps } from './scene';
import { useGuidedRun } from './use-guided-run';
import { useSceneRun } from './use-scene-run';
import type { Visit } from './visit';

export function RunScene(props: SceneProps): ReactElement {
  const { scene, onMove } = props;
  const t = useT();
  const started = useSceneRun(props);

  const again = <Button onClick={() => onMove(0)}>{t('Try again', '重试')}</Button>;
  if (!started) return <Loading />;
  if ('error' in started) {
    return (
      <FailureMessage
        error={started.error}
        title={t('The run could not start', '无法开始运行')}
        actions={again}
      />
    );
  }
  return (
    <RunProvider
      backend={started.backend}
      runId={started.id}
      speed={Math.max(recalledSpeed(), scene.speed ?? 0)}
    >
      <RunGate wayBack={again}>
        <GuidedRun {...props} backend={started.backend} />
      </RunGate>
    </RunProvider>
  );
}

/** Once the run has been moved, it is the one that the learner comes back to, and is billed for. */
function useRunKept(visit: Visit, backend: Backend): void {
  const session = useSession();
  useEffect(
    () =>
      session.store.subscribe(({ head, asked, whole, run }) => {
        if (!run || (head <= 1 && asked === null)) return;
        visit.run = { backend, id: session.runId };
        visit.language = whole.spec.language;
        visit.spent = spendingAt(whole, run);
      }),
    [session, visit, backend],
  );
}

/** On a phone the inspector opens under the canvas, which may be below the fold. */
function useControlsInSight(selected: number | null, edit = ''): void {
  useEffect(() => {
    if (selected === null) return;
    const control = edit && document.querySelector(`[data-edit=${edit}]`);
    const inspector = document.querySelector('[data-inspector]');
    for (const part of [inspector, control]) if (part) part.scrollIntoView({ block: 'nearest' });
  }, [selected, edit]);
}

function GuidedRun({ backend, ...props }: SceneProps & { backend: Backend }): ReactElement {
  const t = useT();
  const session = useSession();
  const { overlay, stretch, ...guided } = useGuidedRun(props);
  const { try: exercise } = props.scene.pages[guided.index];
  const spent = useRun(({ tree }) => t(describeSpending(spendingOf(tree.spend.total))));
  const selected = useRun((state) => state.selected);
  const searches = useRun(({ tree }) => strategyOf(tree)?.searches);
  useRunKeys();
  useRunKept(props.visit, backend);
  useControlsInSight(selected, exercise?.do);
  const doIt = (): void => {
    for (const edit of exerciseEdits(exercise!, stretch.left, props.language))
      void session.edit(edit);
  };
  return (
    <LessonGuide
      {...props}
      {...guided}
      doExercise={stretch.left.length > 0 ? doIt : undefined}
      stage={
        <div
          className={clsx(
            'flex min-h-0 grow flex-col **:data-edit:scroll-mb-3',
            selected !== null ? 'max-lg:h-160' : 'max-lg:h-[max(26rem,62dvh)]',
          )}
        >
          <RunView variant="compact" largeType={props.presenting} overlay={overlay} />
        </div>
      }
      exercise={
        exercise && (
          <ExerciseCard
            key={guided.index}
            {...{ exercise, stretch, doIt }}
            facts={guided.telling.before}
          />
        )
      }
      footnote={
        <Disclosure
          defaultOpen={searches}
          title={t('The algorithm', '算法')}
          aside={props.model ? `${props.model} · ${spent}` : spent}
        >
          <Pseudocode brief />
        </Disclosure>
      }
    />
  );
}
