import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactElement } from 'react';
import { Button, Dialog, Empty, FailureMessage, Loading, SelectField } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { formatCount, say, type Phrase } from '@/lib/core';
import {
  figureFor,
  pickResultSchema,
  WAY_NAMES,
  waySchema,
  type BestOfN,
  type PickQuery,
  type PickResult,
  type Picks,
} from '@/lib/diagnosis/selection';
import { withQuery } from '../queries';
import { CombineField } from './combine-field';
import { ProblemPick } from './problem-pick';

const RESULT_NAMES: Record<PickResult, Phrase> = {
  missed: say('Right sample passed over', '错过了正确的样本'),
  unwritten: say('No right sample', '没有正确的样本'),
  right: say('Ended right', '答对了'),
};

interface PicksDialogProps {
  batch: string;
  report: BestOfN;
  point: PickQuery;
  onChange(point: PickQuery | null): void;
}

/** The problems behind one point of the plot. */
export function PicksDialog({ batch, report, point, onChange }: PicksDialogProps): ReactElement {
  const t = useT();
  const { curve, stepwise } = report;
  const { way, combine, n = curve[curve.length - 1].n } = point;
  const { data, error, isPlaceholderData, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['picks', batch, point],
    initialPageParam: 0,
    placeholderData: keepPreviousData,
    queryFn: ({ pageParam }) =>
      api.get<Picks>(withQuery(`/api/batches/${batch}/picks`, { ...point, offset: pageParam })),
    getNextPageParam({ counts, result, problems }, _, offset) {
      return offset + problems.length < counts[result] ? offset + problems.length : undefined;
    },
  });
  const [first] = data?.pages ?? [];
  const problems = data?.pages.flatMap((page) => page.problems) ?? [];
  const ways = waySchema.options.filter(
    (it) => it === way || figureFor(curve[0], { way: it, combine }),
  );
  const sizes = [...new Set([...curve.map((it) => it.n), n])].sort((a, b) => a - b);
  const change = (part: Partial<PickQuery>): void => onChange({ ...point, ...part });

  return (
    <Dialog wide="extra" title={`${t(WAY_NAMES[way])}, N = ${n}`} onClose={() => onChange(null)}>
      <div className="flex flex-wrap items-end gap-x-3 gap-y-2">
        <SelectField
          label={t('Chosen by', '选择方式')}
          value={way}
          options={ways.map((it) => ({ value: it, label: t(WAY_NAMES[it]) }))}
          onChange={(it) => change({ way: waySchema.parse(it) })}
        />
        <SelectField
          label={t('Samples (N)', '样本数（N）')}
          value={String(n)}
          options={sizes.map((it) => ({ value: String(it), label: String(it) }))}
          onChange={(it) => change({ n: Number(it) })}
        />
        {stepwise && <CombineField value={combine} onChange={(by) => change({ combine: by })} />}
      </div>
      {first && (
        <div className="mt-3 flex flex-wrap gap-1.5">
          {pickResultSchema.options.map((result) => (
            <Button
              key={result}
              size="sm"
              variant={result === first.result ? 'primary' : 'secondary'}
              aria-pressed={result === first.result}
              onClick={() => change({ result })}
            >
              {t(RESULT_NAMES[result])} · {formatCount(first.counts[result])}
            </Button>
          ))}
        </div>
      )}
      <div
        key={JSON.stringify(point)}
        aria-busy={isPlaceholderData}
        className={clsx(
          'relative -mx-2 mt-3 overflow-y-auto px-2 sm:h-[calc(100dvh-15rem)]',
          isPlaceholderData && 'opacity-50',
        )}
      >
        {error ? <FailureMessage error={error} /> : !first && <Loading />}
        {first && problems.length === 0 && <Empty>{t('There are none.', '一道也没有。')}</Empty>}
        <ul className="divide-y divide-line">
          {problems.map((problem) => (
            <ProblemPick key={problem.run} problem={problem} way={way} />
          ))}
        </ul>
        {hasNextPage && (
          <Button
            size="sm"
            className="mb-2"
            onClick={() => void fetchNextPage({ cancelRefetch: false })}
          >
            {t('Show more', '显示更多')}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
