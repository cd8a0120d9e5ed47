import { useEffect, useRef, useState, type ReactElement } from 'react';
import { SetupBeside } from '@/components/setup/setup-beside';
import { Notice, useDocumentTitle } from '@/components/ui';
import { useLanguage, useT } from '@/lib/client/language';
import {
  comparisonPlan,
  questionOf,
  type Comparison,
  type ComparisonPlan,
} from '@/lib/course/compare';
import { ComparisonForm } from './comparison-form';
import { ConsentDialog } from './consent-dialog';
import { Race } from './race';
import { CompareResults } from './results';
import { useComparison } from './use-comparison';
import { useJob } from './use-job';
import { startRace, type RaceLane } from './start-race';
import { measureSides, type MeasuredSides } from './measure-sides';

interface CompareProps {
  /** The address that the page was opened by, in two parts. */
  path: string;
  query: URLSearchParams;
  /** Without one, only the practice model can take part. */
  hasServer?: boolean;
}

/** Two to four ways of solving, watched on one problem or measured on many. */
export function Compare({ path, query, hasServer = false }: CompareProps): ReactElement {
  const t = useT();
  const language = useLanguage((state) => state.language);
  const { form: comparison, setForm, draft, link, brokenLink } = useComparison(path, query);
  const jobs = { one: useJob<RaceLane[]>(startRace), many: useJob<MeasuredSides>(measureSides) };
  const job = jobs[comparison.view];
  const [refusal, setRefusal] = useState<unknown>(null);
  const [awaitingConsent, setAwaitingConsent] = useState<ComparisonPlan | null>(null);
  // By view: what its result is the answer to.
  const [answered, setAnswered] = useState<Record<string, string>>({});
  const question = questionOf(comparison, language);
  const outdated = (job.progress || job.working) && answered[comparison.view] !== question;
  const stage = useRef<HTMLElement>(null);
  useDocumentTitle(t('Compare', '对比'));

  const tryPlanning = (given: Comparison): ComparisonPlan | undefined => {
    try {
      return comparisonPlan(given, language, hasServer);
    } catch (error) {
      setRefusal(error);
    }
  };
  const run = (plan: ComparisonPlan, limit?: number): void => {
    job.start(plan, limit);
    setAnswered({ ...answered, [comparison.view]: question });
  };
  const begin = (plan: ComparisonPlan, limit?: number): void => {
    run(plan, limit);
    stage.current?.scrollIntoView();
  };
  const start = (): void => {
    const plan = tryPlanning(comparison);
    if (plan?.entrants.some(({ models }) => models.length > 0)) setAwaitingConsent(plan);
    else if (plan) begin(plan);
  };
  const change = (changed: Comparison): void => {
    setRefusal(null);
    job.forgetError();
    setForm(changed);
  };
  // What costs nothing and stores nothing starts by itself, so that no view opens empty.
  const untried = job.plan === undefined;
  useEffect(() => {
    const plan = untried ? tryPlanning(comparison) : undefined;
    if (plan?.entrants.every(({ onServer }) => !onServer)) run(plan);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- on opening a view, and not as one types
  }, [comparison.view]);

  const form = (
    <ComparisonForm
      {...{ comparison, link, draft }}
      error={refusal ?? job.error}
      onChange={change}
      onStart={start}
    />
  );
  return (
    <SetupBeside {...{ form, brokenLink }}>
      <section
        ref={stage}
        aria-label={t('The comparison', '对比结果')}
        className="@container relative flex min-w-0 grow flex-col max-md:shrink-0"
      >
        {outdated && (
          <Notice tone="warn" title={t('Out of date.', '结果已过时。')} className="m-2 shrink-0">
            {t(
              'The set-up has changed since this result was made. Press Start to compare again.',
              '得出这个结果之后，运行设置已经改变。请点击“开始”重新对比。',
            )}
          </Notice>
        )}
        {comparison.view === 'one' ? <Race job={jobs.one} /> : <CompareResults job={jobs.many} />}
      </section>
      {awaitingConsent && (
        <ConsentDialog
          plan={awaitingConsent}
          onAgree={(limit) => begin(awaitingConsent, limit)}
          onClose={() => setAwaitingConsent(null)}
        />
      )}
    </SetupBeside>
  );
}
