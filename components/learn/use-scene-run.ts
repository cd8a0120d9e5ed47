import { useEffect, useState } from 'react';
import { deferredRun, type HostedRun } from '@/lib/client/deferred-run';
import { localBackend } from '@/lib/client/local-backend';
import { specOf } from '@/lib/course';
import { Workspace } from '@/lib/engine';
import { REAL_BUDGET, type SceneProps } from './scene';
import { useSetting, type CourseServer } from './setting';

/** A scene's run: in this page on the practice model, and on the server with a real one. */
async function begin(props: SceneProps, server?: CourseServer): Promise<HostedRun> {
  const { scene, name, model, language } = props;
  const spec = specOf(scene.run!, language);
  if (!model || !server) {
    const workspace = new Workspace();
    return { backend: localBackend(workspace), id: workspace.create(spec).id };
  }
  const { backend } = server;
  const budget = { ...REAL_BUDGET, ...spec.budget };
  const paid = { ...spec, name: name.slice(0, 200), model, budget };
  try {
    return deferredRun(paid, backend);
  } catch {
    // A teacher's lesson may need what only the server has, such as its tools.
    return { backend, id: (await backend.create(paid)).id };
  }
}

/** The run that the learner left in this scene, or else a new one. Undefined while it is being made. */
export function useSceneRun(props: SceneProps): HostedRun | { error: unknown } | undefined {
  const { server } = useSetting();
  const { visit } = props;
  const [started, setStarted] = useState<HostedRun | { error: unknown } | undefined>(visit.run);
  useEffect(() => {
    if (!visit.run) begin(props, server).then(setStarted, (error) => setStarted({ error }));
    return () => {
      // Nobody is watching any more, so nothing more may be spent. A failure has nobody to go to.
      visit.run?.backend.command(visit.run.id, { type: 'pause' }).catch(() => {});
    };
    // eslint-disable-next-line react-hooks/exhaustive-deps -- another scene, model or language has another view
  }, [visit]);
  return started;
}
