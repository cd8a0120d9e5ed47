import type { ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { describePasses } from '@/lib/core';
import type { TrialBranch } from '@/lib/diagnosis/trials';
import { CARD } from '../section';
import { PassMark } from './pass-mark';
import { StepLink } from './troubles';

/** A branch's actions in full, and the way to the same place in each of its trials. */
export function BranchCard({ branch }: { branch: TrialBranch }): ReactElement {
  const { actions, depth, differs, parent, trials } = branch;
  const t = useT();
  const names = differs.filter(Boolean);
  return (
    <div className={`${CARD} flex min-w-0 flex-col gap-2 text-sm`}>
      <h3 className="font-semibold">{t(describePasses(branch))}</h3>
      <ul className="flex flex-wrap gap-x-4 gap-y-1">
        {trials.map(({ run, id, passed, nodes }) => (
          <li key={run} className="flex items-center gap-1">
            <PassMark passed={passed} />
            <StepLink run={run} node={nodes[0]}>
              {id === null ? t(`Run ${run}`, `运行 ${run}`) : t(`Trial ${id}`, `试次 ${id}`)}
            </StepLink>
          </li>
        ))}
      </ul>
      {names.length > 0 && (
        <p className="text-xs wrap-anywhere text-muted">
          {t(
            `Its first call differs in: ${names.join(', ')}.`,
            `第一次调用的不同之处：${names.join('、')}。`,
          )}
        </p>
      )}
      {actions.length === 0 && parent !== null && (
        <p className="text-muted">
          {t('No tool was called after this point.', '此后没有再调用工具。')}
        </p>
      )}
      {actions.length > 0 && (
        <ol
          tabIndex={0}
          aria-label={t('Actions', '动作')}
          start={depth + 1}
          className="max-h-56 list-decimal space-y-1.5 overflow-y-auto pl-9 font-mono text-xs wrap-anywhere marker:text-muted"
        >
          {actions.map((action, index) => (
            <li key={index}>{action}</li>
          ))}
        </ol>
      )}
    </div>
  );
}
