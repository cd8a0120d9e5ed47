import { keepPreviousData, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import Link from 'next/link';
import { useState, type ReactElement } from 'react';
import { Section } from '@/components/diagnosis/section';
import { FailureMessage, Loading, ShowMore } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { linkToRun } from '@/lib/client/run-link';
import { outcomeName } from '@/lib/client/run-names';
import { clip, type BatchResult, type BatchResults, type BatchView } from '@/lib/core';
import { asFormula, excerpt } from '@/lib/core/markup';
import { ScrollingTable } from './scrolling-table';

const AT_FIRST = 100;
const TONES = { same: 'text-good', different: 'text-bad', unknown: 'text-warn' };

/** Each row of the list with what became of it, beside the sheet's own columns. */
export function ResultsTable({ batch }: { batch: BatchView }): ReactElement {
  const t = useT();
  const [shown, setShown] = useState(AT_FIRST);
  const { data, error } = useQuery({
    queryKey: ['results', batch.id, batch.ended],
    queryFn: () => api.get<BatchResults>(`/api/batches/${batch.id}/results`),
    placeholderData: keepPreviousData,
  });
  if (!data) return error ? <FailureMessage error={error} /> : <Loading />;
  const { results, columns = [] } = data;
  // The column that holds the problem is already the first.
  const kept = columns.filter(
    (name) => !results.every((it) => 'error' in it || it.cells?.[name] === it.problem),
  );
  const titles = [
    t('Problem', '题目'),
    t('Result', '结果'),
    t('Answer given', '给出的答案'),
    t('Expected', '预期答案'),
    t('How compared', '比较方式'),
  ];
  const title = t('Each row’s result', '每一行的结果');
  const head = [...titles, ...kept].map((name, i) => (
    <th
      key={i}
      className={clsx('whitespace-nowrap', i === titles.length && 'border-l border-line')}
    >
      {clip(name, 40)}
    </th>
  ));
  return (
    <Section title={title}>
      <ScrollingTable label={t('Table of results', '结果表')} head={head}>
        {results.slice(0, shown).map((result, row) => (
          <tr key={row}>
            <Outcome result={result} />
            {kept.map((name, i) => (
              <td
                key={name}
                className={clsx('max-w-48 truncate text-muted', i === 0 && 'border-l border-line')}
              >
                {clip(result.cells?.[name] ?? '', 120)}
              </td>
            ))}
          </tr>
        ))}
      </ScrollingTable>
      <ShowMore left={results.length - shown} onClick={() => setShown(shown * 3)} />
    </Section>
  );
}

function Outcome({ result }: { result: BatchResult }): ReactElement {
  const t = useT();
  if ('error' in result) {
    return (
      <>
        <td className="min-w-48 wrap-anywhere">{excerpt(result.input, 160)}</td>
        <td colSpan={4} className="text-bad">
          {t(result.phrase)}
        </td>
      </>
    );
  }
  const { run, problem, outcome, answer, check } = result;
  return (
    <>
      <td className="min-w-48 wrap-anywhere">
        <Link prefetch={false} href={linkToRun(run)} className="text-accent hover:underline">
          {excerpt(problem, 160)}
        </Link>
      </td>
      <td className={clsx('font-medium whitespace-nowrap', check && TONES[check.verdict])}>
        {outcome ? t(outcomeName(outcome, false, check, result.failed)) : t('Not ended', '未结束')}
      </td>
      <td className="min-w-24 wrap-anywhere">
        {excerpt(asFormula(answer ?? check?.given ?? ''), 120)}
      </td>
      <td className="min-w-24 wrap-anywhere">{excerpt(asFormula(check?.expected ?? ''), 120)}</td>
      <td className="min-w-40 text-muted">{check && t(check.how)}</td>
    </>
  );
}
