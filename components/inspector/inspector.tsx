import clsx from 'clsx';
import { History, MousePointerClick } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Activity } from '@/components/agent/activity';
import { ScoreChip, StatusIcon, VerdictLine } from '@/components/canvas';
import { ThoughtNote } from '@/components/notes/run-notes';
import { StatePicture } from '@/components/picture';
import { Button, Empty, RichTextWithSource } from '@/components/ui';
import { indented, isBareCall } from '@/lib/client/activity';
import { useT } from '@/lib/client/language';
import { reasonsFor } from '@/lib/client/reasons';
import { useRun, useSession, useTree } from '@/lib/client/run-context';
import { hasSolutions } from '@/lib/client/sample-ends';
import { verdictsOn } from '@/lib/client/verdicts';
import { clip, scoreOf, statusOf } from '@/lib/core';
import { hasProse, mayHaveMarkup } from '@/lib/core/markup';
import { KIND_NAMES, STATUS_NAMES, tagOf } from '@/lib/layout';
import { Edits } from './edits';
import { JudgementSection } from './judgement';
import { SolutionsOverview } from './overview';
import { Backtracks, Expansions, Particulars, SourceSection } from './provenance';
import { SamplesSection, WholeSolution } from './samples';
import type { Inspected } from './section';
import { Simulations } from './simulations';

export interface InspectorProps {
  /** Goes under the edits. */
  children?: ReactNode;
}

/** All that is known of the selected thought at the moment shown, and what can be done to it. */
export function Inspector({ children }: InspectorProps): ReactElement {
  const t = useT();
  const session = useSession();
  const tree = useTree();
  const selected = useRun((state) => state.selected);
  const bornAt = useRun((state) => state.whole.thoughts[state.selected ?? -1]?.bornAt);
  const readOnly = useRun((state) => state.readOnly);
  if (selected === null && hasSolutions(tree)) return <SolutionsOverview tree={tree} />;
  if (selected === null || bornAt === undefined) {
    return (
      <Empty icon={MousePointerClick} title={t('Select a thought', '选择一个想法')}>
        {readOnly
          ? t('See what the model wrote and how it was scored.', '查看模型写了什么、分数从何而来。')
          : t(
              'See what the model wrote and how it was scored, or overrule the search.',
              '查看模型写了什么、分数从何而来，或者推翻搜索的决定。',
            )}
      </Empty>
    );
  }
  const thought = tree.thoughts[selected];
  if (!thought) {
    const go = <Button onClick={() => session.seek(bornAt)}>{t('Go there', '前往')}</Button>;
    return (
      <Empty icon={History} title={t('Not thought of yet', '这个想法还没有出现')} actions={go}>
        {t(`It appears at event ${bornAt}.`, `它在事件 ${bornAt} 出现。`)}
      </Empty>
    );
  }
  const inspected = { tree, thought };
  return (
    <div className="flex flex-col gap-3">
      <Summary {...inspected} />
      <WholeSolution {...inspected} />
      <Edits {...inspected} />
      <ThoughtNote node={selected} />
      {children}
      <div key={selected} className="contents">
        <SamplesSection {...inspected} />
        <JudgementSection {...inspected} />
        <Simulations {...inspected} />
        <SourceSection {...inspected} />
        <Expansions {...inspected} />
        <Backtracks {...inspected} />
        <Particulars {...inspected} />
      </div>
    </div>
  );
}

function lookOf(text: string): string {
  const isCode = text.includes('```') || text.includes('\n  ');
  if (isCode) return 'font-mono text-xs leading-relaxed';
  return text.length > 120 ? 'text-sm' : 'text-base leading-snug font-semibold';
}

function Summary({ tree, thought }: Inspected): ReactElement {
  const t = useT();
  const { kind, depth, text, picture, userScore } = thought;
  const status = statusOf(thought);
  const score = scoreOf(thought);
  // The difference between two prompts holds all of the new one.
  const isInPicture = picture?.kind === 'diff' && (kind === 'revision' || kind === 'refine');
  const shown = isBareCall(thought)
    ? thought.tool!.name
    : thought.speaker?.role === 'tool'
      ? indented(text)
      : text;
  const [verdicts, reasons] = [verdictsOn(tree, thought), reasonsFor(tree, thought)];
  // A step of a conversation is not waiting to be explored.
  const isPlain =
    thought.speaker &&
    status === 'open' &&
    score === null &&
    verdicts.length + reasons.length === 0;
  const label = t('Text of the thought', '想法的内容');

  return (
    <div className="flex flex-col gap-2">
      <p className="text-xs text-muted">
        {t(KIND_NAMES[kind])} · {clip(tagOf(thought), 40)} · {t(`depth ${depth}`, `第 ${depth} 层`)}
      </p>
      {isInPicture ? null : mayHaveMarkup(text) && hasProse(tree, thought) ? (
        <RichTextWithSource text={text} label={label} className="max-h-80 text-sm" />
      ) : (
        <p
          role="group"
          aria-label={label}
          tabIndex={0}
          className={clsx(
            'max-h-64 overflow-y-auto wrap-anywhere whitespace-pre-wrap',
            lookOf(shown),
          )}
        >
          {shown}
        </p>
      )}
      <Activity tree={tree} thought={thought} />
      {picture && <StatePicture picture={picture} large />}
      <div hidden={isPlain} className="rounded-lg bg-sunken px-2.5 py-2 text-sm">
        <p className="flex items-center gap-1.5 font-medium">
          <span aria-hidden>
            <StatusIcon status={status} />
          </span>
          <span className="grow">{t(STATUS_NAMES[status])}</span>
          {score !== null && <ScoreChip score={score} byUser={userScore !== null} />}
        </p>
        {verdicts.map((verdict) => (
          <p key={verdict.words.en} className="mt-0.5 text-[0.8125rem]">
            <VerdictLine verdict={verdict} />
          </p>
        ))}
        {reasons.map((reason) => (
          <p
            key={reason.en}
            className="mt-0.5 text-[0.8125rem] leading-snug wrap-anywhere text-muted"
          >
            {t(reason)}
          </p>
        ))}
      </div>
    </div>
  );
}
