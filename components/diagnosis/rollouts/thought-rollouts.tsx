import { Check, CircleHelp, X } from 'lucide-react';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import { InspectorSection } from '@/components/inspector/section';
import { Transcript } from '@/components/inspector/transcript';
import { Disclosure, SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { modelName } from '@/lib/client/run-names';
import { clip, PRACTICE_MODEL } from '@/lib/core';
import { taskOf } from '@/lib/diagnosis';
import {
  describeTally,
  isCounted,
  tallyOf,
  type Rollout,
  type RolloutSet,
  type RunRollouts,
} from '@/lib/diagnosis/rollouts';
import { CATALOGUE } from '@/lib/engine/catalogue';
import { useServed } from '../queries';
import { FindOut } from './find-out';

/** For the inspector. A puzzle's solver already knows what rollouts could only estimate. */
export function ThoughtRollouts(): ReactNode {
  const node = useRun((state) => state.selected) ?? 0;
  const spec = useRun((state) => state.whole.spec);
  const thought = useRun((state) => state.whole.thoughts[node]);
  const isPuzzle = useMemo(() => {
    const task = taskOf(spec, CATALOGUE);
    return task !== undefined && !task.problem.freeText;
  }, [spec]);
  const isStep = thought?.kind === 'step' && !thought.final;
  const fits = thought?.sentence !== undefined || (isStep && !isPuzzle);
  return fits && <OfThought key={node} node={node} />;
}

function OfThought({ node }: { node: number }): ReactNode {
  const t = useT();
  const run = useRun((state) => state.run)!;
  const { data } = useServed<RunRollouts>(`/api/runs/${run.id}/rollouts?node=${node}`);
  const [count, sets] = [data?.counts[node], data?.sets ?? []];
  const readOnly = useRun((state) => state.readOnly);
  if (readOnly && !count && sets.length === 0) return null;
  const tally = { ...tallyOf(sets), ...count };
  const simulated = (count ?? sets[0])?.model === PRACTICE_MODEL;
  return (
    <InspectorSection title={t('Rollouts', '推演')} aside={simulated && <SimulatorLabel />}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <p className="min-w-0 grow basis-32">
          {count || sets.length > 0 ? (
            t(describeTally(tally))
          ) : (
            <span className="text-muted">
              {t('Could it still reach the answer?', '它还能得到正确答案吗？')}
            </span>
          )}
        </p>
        <FindOut wanted subject={{ run: run.id, node }} imported={run.mode !== 'driven'} />
      </div>
      {sets.map((set) => (
        <Replies key={`${set.job} ${set.pass}`} set={set} />
      ))}
    </InspectorSection>
  );
}

function Replies({ set }: { set: RolloutSet }): ReactElement {
  const t = useT();
  const { rollouts, prompt } = set;
  const model = modelName(set.model);
  return (
    <Disclosure
      title={t(`${rollouts.length} replies`, `${rollouts.length} 条回复`)}
      aside={[!isCounted(set) && t('not counted', '未计入'), clip(t(model), 24)]
        .filter(Boolean)
        .join(' · ')}
    >
      <div className="pl-3">
        {rollouts.map((rollout, index) => (
          <Reply key={index} {...rollout} />
        ))}
        <Disclosure title={t('The prompt', '提示词')}>
          <Transcript label={t('The prompt', '提示词')} text={prompt} />
        </Disclosure>
      </div>
    </Disclosure>
  );
}

function Reply({ text, thinking, answer, span, right, why }: Rollout): ReactElement {
  const t = useT();
  const [Icon, colour, verdict] =
    right === null
      ? [CircleHelp, 'text-warn', t('not checked', '未检验')]
      : right
        ? [Check, 'text-good', t('right', '正确')]
        : [X, 'text-bad', t('wrong', '错误')];
  const title = (
    <span className="flex items-center gap-1.5 font-normal">
      <Icon aria-hidden className={`size-3.5 shrink-0 ${colour}`} />
      <span className="truncate">{clip(answer, 60) || t('(no answer)', '（没有答案）')}</span>
    </span>
  );
  return (
    <Disclosure title={title} aside={verdict}>
      {thinking && <Transcript label={t('Its thinking', '它的思考')} text={thinking.trim()} />}
      <Transcript
        label={t('Raw reply', '原始回复')}
        text={text || t('(an empty reply)', '（空回复）')}
        span={span}
      />
      {why && <p className="mt-1 text-xs text-warn">{t(why)}</p>}
    </Disclosure>
  );
}
