import { useState, type ComponentProps, type ReactElement } from 'react';
import { FailureMessage } from '@/components/ui';
import { useViewOnly } from '@/lib/client/queries';
import type { Experiment } from '@/lib/diagnosis';
import { useServed, withQuery } from '../queries';
import { ExperimentCard } from './experiment-card';
import { ExperimentForm } from './experiment-form';

/** The form for a new experiment, and those that were kept, newest first. */
export function ExperimentsTab(
  props: Omit<ComponentProps<typeof ExperimentForm>, 'onStarted'>,
): ReactElement {
  const [started, setStarted] = useState<Experiment>();
  const { data = [], error } = useServed<Experiment[]>(
    withQuery('/api/experiments', props.subject),
    (all) => all.some(({ status }) => status === 'running'),
  );
  return (
    <div className="flex flex-col gap-4">
      {!useViewOnly() && <ExperimentForm {...props} onStarted={setStarted} />}
      {error && <FailureMessage error={error} />}
      {data.map((experiment, index) => (
        <ExperimentCard
          key={experiment.id}
          experiment={experiment}
          place={data.length - index}
          latest={index === 0}
          fresh={experiment.id === started?.id}
        />
      ))}
    </div>
  );
}
