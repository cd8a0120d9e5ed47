import type { ReactElement } from 'react';
import { Disclosure, RichText } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { counted, type TreeView } from '@/lib/core';
import { asFormula } from '@/lib/core/markup';
import type { ListedCandidate, RunDiagnosis } from '@/lib/diagnosis';
import { useServed } from './queries';

const STEPS_SHOWN = 4;
const STEP = 'border-l-2 border-line pl-3 text-sm wrap-anywhere text-muted';

/** The whole thought, under the problem, its expected answer and the steps that led to it. */
export function InContext({ thought }: { thought: ListedCandidate }): ReactElement {
  const t = useT();
  const all = useServed<TreeView>(`/api/runs/${thought.run}/tree`).data?.thoughts ?? [];
  const expected = useServed<RunDiagnosis>(`/api/runs/${thought.run}/diagnosis`).data?.expected;
  const self = all[thought.node];
  const path: TreeView['thoughts'] = [];
  for (let at = all[self?.parents[0]]; at?.id; at = all[at.parents[0]]) path.push(at);
  const steps = path
    .reverse()
    .map(({ id, text }) => <RichText key={id} text={text} className={STEP} />);
  const earlier = steps.slice(0, -STEPS_SHOWN);
  return (
    <>
      <dl className="flex w-full flex-col gap-1 rounded-lg bg-sunken p-3 text-sm wrap-anywhere">
        <dt className="text-xs text-muted">{t('Problem', '题目')}</dt>
        <dd>
          <RichText text={thought.input} />
        </dd>
        {typeof expected === 'string' && (
          <>
            <dt className="mt-1 text-xs text-muted">{t('Expected answer', '预期答案')}</dt>
            <dd className="font-medium">
              <RichText inline text={asFormula(expected)} />
            </dd>
          </>
        )}
      </dl>
      {earlier.length > 0 && (
        <Disclosure
          title={t(counted(earlier.length, 'earlier step'), `更早的 ${earlier.length} 步`)}
        >
          <div className="flex flex-col gap-2">{earlier}</div>
        </Disclosure>
      )}
      {steps.slice(-STEPS_SHOWN)}
      <RichText
        text={self?.text ?? thought.text}
        className="max-w-full border-l-2 border-accent pl-3 leading-relaxed wrap-anywhere"
      />
    </>
  );
}
