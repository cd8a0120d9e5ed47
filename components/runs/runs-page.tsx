'use client';

import { Plus, Search, Sprout } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactElement } from 'react';
import { buttonClass, Empty, Failure, Heading, Loading, Page, TextField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useBatches, useRuns } from '@/lib/client/queries';
import { rowMatches } from '@/lib/client/run-rows';
import type { BatchView, Run } from '@/lib/core';
import { BatchGroup } from './batch-group';
import { ImportButton } from './import-log';
import { RunList } from './run-list';

export function RunsPage(): ReactElement {
  const t = useT();
  const runs = useRuns();
  const batches = useBatches();
  const error = runs.error ?? batches.error;
  const actions = (
    <>
      <ImportButton />
      <Link href="/" className={buttonClass('primary')}>
        <Plus aria-hidden className="size-4" />
        {t('New run', '新建运行')}
      </Link>
    </>
  );
  return (
    <Page title={t('Runs', '运行')} actions={actions}>
      {error && <Failure error={error} />}
      {runs.data && batches.data ? (
        <Library runs={runs.data} batches={batches.data} />
      ) : (
        !error && <Loading />
      )}
    </Page>
  );
}

function Library({ runs, batches }: { runs: Run[]; batches: BatchView[] }): ReactElement {
  const t = useT();
  const [typed, setTyped] = useState('');
  if (runs.length === 0 && batches.length === 0) {
    return (
      <Empty icon={Sprout} title={t('No runs yet', '还没有运行')}>
        {t(
          'Grow a tree of your own, or drop someone’s search log anywhere on this page.',
          '自己长一棵想法树，或者把别人的搜索日志拖到页面任意位置。',
        )}
      </Empty>
    );
  }
  const query = typed.trim();
  const named = new Set(batches.filter((batch) => rowMatches(batch, query)).map(({ id }) => id));
  const found = runs.filter((run) => rowMatches(run, query));
  const alone = found.filter(({ batch }) => batch === null);
  const groups = batches.flatMap((batch) => {
    const among = (all: Run[]): Run[] => all.filter((run) => run.batch === batch.id).reverse();
    const matching = among(found);
    if (matching.length > 0) return [{ batch, runs: matching }];
    return named.has(batch.id) ? [{ batch, runs: among(runs) }] : [];
  });
  return (
    <div className="flex flex-col gap-6">
      <TextField
        hideLabel
        type="search"
        label={t('Find a run', '查找运行')}
        placeholder={t(
          'Find by name, label, problem, strategy or model',
          '按名称、编号、问题、策略或模型查找',
        )}
        value={typed}
        onChange={setTyped}
      />
      {query !== '' && found.length + groups.length === 0 && (
        <Empty icon={Search} title={t('No run matches', '没有匹配的运行')} />
      )}
      {groups.length > 0 && (
        <section className="flex flex-col gap-2">
          <Heading>{t('Batches and imported logs', '批次与导入的日志')}</Heading>
          {groups.map((group) => (
            <BatchGroup key={group.batch.id} {...group} defaultOpen={query !== ''} />
          ))}
        </section>
      )}
      {alone.length > 0 && (
        <section className="flex flex-col gap-2">
          <Heading>{t('Single runs', '单次运行')}</Heading>
          <div className="overflow-hidden rounded-xl border border-line bg-surface">
            <RunList runs={alone} />
          </div>
        </section>
      )}
    </div>
  );
}
