'use client';

import { Plus, Search, Sprout } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactElement } from 'react';
import {
  buttonClass,
  Empty,
  FailureMessage,
  Heading,
  Loading,
  Page,
  TextField,
} from '@/components/ui';
import { useT } from '@/lib/client/language';
import { rowMatches } from '@/lib/client/run-rows';
import { BatchGroup } from './batch-group';
import { ImportButton } from './import-log';
import { MoreRows } from './more-rows';
import { RunList } from './run-list';
import { useBatchRows, useRunRows } from './use-rows';

export function RunsPage(): ReactElement {
  const t = useT();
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
      <Library />
    </Page>
  );
}

function Library(): ReactElement {
  const t = useT();
  const [typed, setTyped] = useState('');
  const query = typed.trim();
  const runs = useRunRows(query);
  const batches = useBatchRows(query);
  const error = runs.error ?? batches.error;
  const isLoaded = runs.rows && batches.rows;
  if (!isLoaded && query === '') return error ? <FailureMessage error={error} /> : <Loading />;

  const isAnswered = isLoaded && runs.search === query && batches.search === query;
  // Until the server has answered, the rows at hand are narrowed here.
  const alone = runs.rows?.filter((run) => runs.search === query || rowMatches(run, query)) ?? [];
  const groups = batches.rows ?? [];
  const isEmpty = isAnswered && alone.length + groups.length === 0;
  if (isEmpty && typed === '') {
    return (
      <Empty icon={Sprout} title={t('No runs yet', '还没有运行')}>
        {t(
          'Grow a tree of your own, or drop someone’s search log anywhere on this page.',
          '自己长一棵想法树，或者把别人的搜索日志拖到页面任意位置。',
        )}
      </Empty>
    );
  }
  return (
    <div className="flex flex-col gap-6">
      <TextField
        hideLabel
        type="search"
        label={t('Find a run', '查找运行')}
        placeholder={t(
          'Find by name, label, problem, strategy or model',
          '按名称、编号、题目、策略或模型查找',
        )}
        value={typed}
        onChange={setTyped}
      />
      {error && <FailureMessage error={error} />}
      {isEmpty && <Empty icon={Search} title={t('No run matches', '没有匹配的运行')} />}
      {groups.length > 0 && (
        <section className="flex flex-col gap-2">
          <Heading>{t('Batches and imported logs', '批次与导入的日志')}</Heading>
          {groups.map((batch) => (
            <BatchGroup key={batch.id} batch={batch} search={batches.search} />
          ))}
          <MoreRows onClick={batches.showMore} />
        </section>
      )}
      {alone.length > 0 && (
        <section className="flex flex-col gap-2">
          <Heading>{t('Single runs', '单次运行')}</Heading>
          <div className="overflow-hidden rounded-xl border border-line bg-surface">
            <RunList runs={alone} onMore={runs.showMore} />
          </div>
        </section>
      )}
    </div>
  );
}
