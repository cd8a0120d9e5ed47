import type { ReactElement, ReactNode } from 'react';
import { Disclosure, FactList, RichAnswer, RichText, type LabelledValue } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useSession } from '@/lib/client/run-context';
import { describeSpending, spendingOf } from '@/lib/client/spending';
import { addCall, clip, counted, emptyTally, TOOL_ROLE, type Tree } from '@/lib/core';
import { asFormula, excerptOf, hasProse } from '@/lib/core/markup';
import { tagOf } from '@/lib/layout';
import { PromptSent, RawReply, WholeCall } from './journal-entry';
import { InspectorSection, type Inspected } from './section';
import { Transcript } from './transcript';

/** A tally may have hundreds of parents. The canvas shows them all. */
const MOST_LINKS = 12;

/** The reply that the thought was read from. */
export function SourceSection({ thought: { origin } }: Inspected): ReactNode {
  const t = useT();
  if (!origin) return null;
  return (
    <InspectorSection title={t('Where it came from', '来源')}>
      <RawReply origin={origin} />
      <PromptSent call={origin.call} />
    </InspectorSection>
  );
}

/** Each time that the thought was asked for children. */
export function Expansions({ thought }: Inspected): ReactNode {
  const t = useT();
  if (thought.expansions.length === 0) return null;
  return (
    <InspectorSection title={t('What it led to', '展开')}>
      {thought.expansions.map(({ seq, born, ignored, calls, why }) => (
        <div key={seq} className="flex flex-col gap-1">
          <p>
            {t(counted(born.length, 'new thought'), `${born.length} 个新想法`)}
            <span className="text-muted"> · {t(`event ${seq}`, `事件 ${seq}`)}</span>
          </p>
          {why && <p className="wrap-anywhere text-muted">{t(why)}</p>}
          {ignored.length > 0 && (
            <Disclosure title={t('Lines that were ignored', '被忽略的行')} aside={ignored.length}>
              <Transcript label={t('Ignored lines', '被忽略的行')} text={ignored.join('\n')} />
            </Disclosure>
          )}
          <Calls calls={calls} />
        </div>
      ))}
    </InspectorSection>
  );
}

export function Backtracks({ tree, thought: { id } }: Inspected): ReactNode {
  const t = useT();
  const backtracks = tree.backtracks.filter(({ from, to }) => from === id || to === id);
  if (backtracks.length === 0) return null;
  return (
    <InspectorSection title={t('Backtracks', '回溯')} aside={backtracks.length}>
      {backtracks.slice(-MOST_LINKS).map(({ seq, from, to, why, calls }) => (
        <div key={seq} className="flex flex-col gap-1">
          <p>
            {to === id ? t('Returned here from ', '回到这里，来自') : t('Left for ', '离开，回到')}
            <ThoughtLink tree={tree} id={to === id ? from : to} />
          </p>
          {why && <p className="wrap-anywhere text-muted">{t(why)}</p>}
          <Calls calls={calls} />
        </div>
      ))}
    </InspectorSection>
  );
}

export function Particulars({ tree, thought }: Inspected): ReactNode {
  const t = useT();
  const { facts = [], parents, refs = [], final, origin, judgedBy, expansions } = thought;
  const links = (ids: number[]): ReactNode => (
    <>
      {ids.slice(0, MOST_LINKS).map((id) => (
        <div key={id}>
          <ThoughtLink tree={tree} id={id} />
        </div>
      ))}
      {ids.length > MOST_LINKS && `+${ids.length - MOST_LINKS}`}
    </>
  );
  const prose = hasProse(tree, thought);
  const rows = facts.map(({ label, value }): LabelledValue => [
    t(label),
    prose && /\\[a-z[(]|\$.+\$/i.test(value) && !/^[[{]/.test(value) ? (
      <RichText text={asFormula(value)} />
    ) : (
      value
    ),
  ]);
  if (final?.answer)
    rows.push([
      t('Answer', '答案'),
      prose ? <RichAnswer answer={final.answer} length={200} /> : clip(final.answer, 200),
    ]);
  if (parents.length > 0) rows.push([t('Follows', '承接'), links(parents)]);
  if (refs.length > 0) rows.push([t('Draws on', '参考'), links(refs)]);
  const costs: [string, string[]][] = [
    [t('Its reply cost', '所在回复的开销'), origin ? [origin.call] : []],
    [t('Scoring it cost', '评分的开销'), judgedBy],
    [t('Expanding it cost', '展开的开销'), expansions.flatMap(({ calls }) => calls)],
  ];
  for (const [label, keys] of costs) {
    const tally = emptyTally();
    for (const key of new Set(keys)) {
      const call = tree.calls.get(key);
      if (call && call.role !== TOOL_ROLE) addCall(tally, call);
    }
    if (tally.calls > 0) rows.push([label, t(describeSpending(spendingOf(tally)))]);
  }
  if (rows.length === 0) return null;
  return (
    <InspectorSection title={t('Particulars', '细节')}>
      <FactList rows={rows} />
    </InspectorSection>
  );
}

function Calls({ calls }: { calls: string[] }): ReactNode {
  const t = useT();
  if (calls.length === 0) return null;
  return (
    <Disclosure title={t('The whole reply', '完整回复')}>
      {calls.slice(0, MOST_LINKS).map((call) => (
        <WholeCall key={call} call={call} />
      ))}
      {calls.length > MOST_LINKS && `+${calls.length - MOST_LINKS}`}
    </Disclosure>
  );
}

/** It is named by its number, so that a thought's own words never pass for a control's name. */
function ThoughtLink({ tree, id }: { tree: Tree; id: number }): ReactElement {
  const session = useSession();
  return (
    <>
      <button
        type="button"
        className="min-h-6 min-w-6 cursor-pointer rounded font-medium text-accent hover:underline"
        onClick={() => session.select(id)}
      >
        {clip(tagOf(tree.thoughts[id]), 24)}
      </button>{' '}
      {excerptOf(tree, tree.thoughts[id], 24)}
    </>
  );
}
