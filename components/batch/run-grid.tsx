import clsx from 'clsx';
import Link from 'next/link';
import { useState, type ReactElement } from 'react';
import { Awaiting } from '@/components/diagnosis/long-query';
import { momentOf } from '@/components/diagnosis/queries';
import { Section } from '@/components/diagnosis/section';
import { useOutcomes } from '@/components/diagnosis/use-outcomes';
import { Empty, TextField, ShowMore } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { linkToRun } from '@/lib/client/run-link';
import { stateName } from '@/lib/client/run-names';
import { type Phrase, type Run } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import { CAUSES, type Diagnosis, type FailedRun } from '@/lib/diagnosis';

const AT_FIRST = 120;
/** Inputs up to this long fit a small tile. */
const SHORT_INPUT = 20;

function stateOf(run: Run, failure?: FailedRun): Phrase {
  return failure ? CAUSES[failure.cause].title : stateName(run);
}

/** Every run of a batch by label and input. A failed one opens at the moment it was lost. */
export function RunGrid({ batch, report }: { batch: string; report: Diagnosis }): ReactElement {
  const t = useT();
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(AT_FIRST);
  const wanted = search.trim().toLowerCase();
  // A search is for the page's own words too, so it is made here, among all the runs.
  const query = useOutcomes(batch, report, {
    limit: wanted || report.runs <= AT_FIRST ? undefined : shown,
  });
  const { runs = [], total = 0 } = query.data ?? {};
  const wordy = runs.some(({ run }) => run.input.length > SHORT_INPUT);
  const found = runs
    .map(({ run, failure }) => ({ run, failure, state: t(stateOf(run, failure)) }))
    .filter(({ run, state }) =>
      `${run.label ?? ''} ${run.input} ${state}`.toLowerCase().includes(wanted),
    );
  const isKnown = query.data !== undefined && !query.isPlaceholderData;

  const finder = (
    <TextField
      hideLabel
      type="search"
      label={t('Find a run', '查找运行')}
      placeholder={t('Find by label, problem or cause', '按编号、题目或原因查找')}
      className="w-full sm:w-64"
      value={search}
      onChange={setSearch}
    />
  );
  return (
    <Section title={t('The runs', '各次运行')} actions={finder}>
      {found.length === 0 &&
        (isKnown ? (
          <Empty>{t('No run matches.', '没有匹配的运行。')}</Empty>
        ) : (
          <Awaiting query={query} />
        ))}
      <ul
        className={clsx(
          'grid max-h-74 gap-1.5 overflow-y-auto',
          wordy ? 'grid-cols-1 sm:grid-cols-2' : 'grid-cols-[repeat(auto-fill,minmax(9.5rem,1fr))]',
        )}
      >
        {found.slice(0, shown).map(({ run, failure, state }) => (
          <li key={run.id}>
            <Link
              prefetch={false}
              href={failure ? momentOf(failure) : linkToRun(run.id)}
              title={failure ? t(failure.why) : excerpt(run.input, 200)}
              className="block rounded-lg border border-line bg-surface px-2.5 py-1.5 -outline-offset-2 hover:border-accent"
            >
              <span className="flex items-baseline justify-between gap-2 tabular-nums">
                <span className="truncate text-sm font-medium">{excerpt(run.input, 80)}</span>{' '}
                <span className="max-w-1/2 shrink-0 truncate text-xs text-muted">{run.label}</span>
              </span>{' '}
              <span
                className={clsx(
                  'block truncate text-xs',
                  failure ? 'text-bad' : run.outcome === 'solved' ? 'text-good' : 'text-muted',
                )}
              >
                {state}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      <ShowMore
        left={(wanted ? found.length : total) - shown}
        onClick={() => setShown(shown * 3)}
      />
    </Section>
  );
}
