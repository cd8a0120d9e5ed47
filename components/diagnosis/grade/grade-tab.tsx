import { keepPreviousData } from '@tanstack/react-query';
import clsx from 'clsx';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { FailureMessage, Loading, Notice } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { isCancelled, phraseOf, type RunSpec } from '@/lib/core';
import { nothingKnown, type GradeReport, type Grading } from '@/lib/diagnosis';
import { Awaiting, useLongQuery, type LongQuery } from '../long-query';
import { useServed, withQuery } from '../queries';
import { Section } from '../section';
import { Choices } from './choices';
import { GradeForm } from './grade-form';
import { GradeView } from './grade-view';
import { GradingList } from './grading-list';
import { useChoice } from './use-choice';

interface GradeTabProps {
  batch: string;
  spec: RunSpec;
  imported: boolean;
}

export function GradeTab(props: GradeTabProps): ReactElement {
  const { batch } = props;
  const gradings = useServed<Grading[]>(withQuery('/api/gradings', { batch }), (all) =>
    all.some(({ status }) => status === 'running'),
  );
  const recorded = useGrade(batch, USUAL);
  if (!recorded.data) return <Awaiting query={recorded} />;
  if (!gradings.data)
    return gradings.error ? <FailureMessage error={gradings.error} /> : <Loading />;
  return <Grades {...props} gradings={gradings.data} recorded={recorded.data} />;
}

const USUAL = { part: 'all', judge: 'recorded' };

function useGrade(batch: string, choice: object): LongQuery<GradeReport> {
  const path = withQuery(`/api/batches/${batch}/grade`, choice);
  return useLongQuery({ queryKey: ['served', path], placeholderData: keepPreviousData }, (work) =>
    api.get<GradeReport>(path, work),
  );
}

function Grades(
  props: GradeTabProps & { gradings: Grading[]; recorded: GradeReport },
): ReactElement {
  const { batch, spec, imported, gradings, recorded } = props;
  const t = useT();
  const viewOnly = useViewOnly();
  const { choice, judges, choose } = useChoice(gradings, recorded.hasRecorded);
  const shown = useGrade(batch, choice);
  const report = shown.data;
  const top = useRef<HTMLDivElement>(null);
  const [started, setStarted] = useState<string>();
  const arrived = started !== undefined && report?.judge === started;
  useEffect(() => {
    if (arrived) top.current?.scrollIntoView({ block: 'start' });
  }, [arrived]);

  const gradable = recorded.gradable.correct + recorded.gradable.viable > 0;
  const hasScores = recorded.hasRecorded || gradings.some(({ result }) => result);
  const title = t('Is the judge any good?', '这个评判器靠谱吗？');
  if (!gradable) return <Section title={title} lead={t(nothingKnown(recorded).phrase)} />;
  return (
    <div ref={top} className="scroll-mt-28">
      {hasScores && (
        <Section title={title}>
          <Choices {...{ choice, judges, gradings, choose }} report={report ?? recorded} />
          {shown.error && !isCancelled(shown.error) && (
            <Notice tone="bad">{t(phraseOf(shown.error))}</Notice>
          )}
          {shown.isPlaceholderData && <Awaiting query={shown} quiet />}
          <div
            aria-busy={shown.isPlaceholderData}
            className={clsx(shown.isPlaceholderData && 'opacity-50')}
          >
            {report ? (
              <GradeView report={report} />
            ) : (
              (!shown.error || isCancelled(shown.error)) && <Awaiting query={shown} />
            )}
          </div>
        </Section>
      )}
      {!(viewOnly && hasScores && gradings.length === 0) && (
        <Section
          title={hasScores ? t('Grade another judge', '评测另一个评判器') : title}
          lead={t(
            'It scores every step whose truth is known, without seeing that truth. A reply that was paid for before is free.',
            '它会给每个真值已知的步骤打分，但看不到真值。已经付过费的回复不再收费。',
          )}
        >
          {!viewOnly && (
            <GradeForm
              {...{ batch, spec, imported }}
              target={{ truth: choice.truth, source: choice.source }}
              onStarted={({ id }) => {
                setStarted(id);
                choose({ judge: undefined, against: undefined });
              }}
            />
          )}
          <GradingList gradings={gradings} mayChange={!viewOnly} />
        </Section>
      )}
    </div>
  );
}
