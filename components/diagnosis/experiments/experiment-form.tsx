import { FlaskConical } from 'lucide-react';
import type { ReactElement } from 'react';
import { SelectField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { say, type Phrase, type RunSpec } from '@/lib/core';
import type { Experiment, ExperimentRequest, Scope } from '@/lib/diagnosis';
import { JudgeForm } from '../judge/judge-form';
import { useJudge } from '../judge/use-judge';

export const SCOPE_NAMES: Record<Scope, Phrase> = {
  run: say('One run', '单次运行'),
  lost: say('The lost levels', '丢失答案的那些层'),
  batch: say('The whole batch', '整个批次'),
};

interface ExperimentFormProps {
  subject: Pick<ExperimentRequest, 'batch' | 'run'>;
  /** The first is the default. */
  scopes: Scope[];
  /** The spec of the run, or of the batch's first. */
  spec: RunSpec;
  /** It came from a log, which does not record its prompts. */
  imported: boolean;
  onStarted(experiment: Experiment): void;
}

export function ExperimentForm(props: ExperimentFormProps): ReactElement {
  const { subject, scopes, spec, imported, onStarted } = props;
  const t = useT();
  const judge = useJudge(`experiment.${subject.run ?? subject.batch}`, spec);
  const { typed, change } = judge;
  const scope = scopes.find((id) => id === typed.scope) ?? scopes[0];
  return (
    <JudgeForm<Experiment>
      {...{ judge, imported }}
      label={t('New experiment', '新实验')}
      action={{ label: t('Score them again', '重新评分'), icon: FlaskConical }}
      path="/api/experiments"
      request={{ ...subject, scope }}
      onStarted={(experiment) => {
        // The next one would otherwise bear the same name.
        if (typed.name) change({ name: undefined });
        onStarted(experiment);
      }}
      beside={
        scopes.length > 1 && (
          <SelectField
            label={t('Candidates', '候选范围')}
            value={scope}
            options={scopes.map((id) => ({ value: id, label: t(SCOPE_NAMES[id]) }))}
            onChange={(id) => change({ scope: id })}
          />
        )
      }
    />
  );
}
