'use client';

import { FileSearch, FlaskConical, ListPlus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Pins } from '@/components/diagnosis/pins';
import { useChange } from '@/components/diagnosis/queries';
import { CARD } from '@/components/diagnosis/section';
import { ImportButton } from '@/components/runs/import-log';
import { Button, onDemand, Page } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useLanguage, useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { PRACTICE_MODEL, type BatchView } from '@/lib/core';
import { practiceHands } from '@/lib/diagnosis';
import { BatchList } from './batch-list';

const NewBatchDialog = onDemand(async () => (await import('./new-batch-dialog')).NewBatchDialog);

export function EvaluatorsPage(): ReactElement {
  const t = useT();
  return (
    <Page
      title={t('Why did the search fail?', '搜索为什么失败？')}
      lead={t(
        'See where each run lost the answer, whether the evaluator was to blame, and whether a fix would have saved it.',
        '看看每次运行在哪里丢了答案、该不该怪评估器，以及换个做法能不能救回来。',
      )}
    >
      {!useViewOnly() && <WaysIn />}
      <div>
        <BatchList />
        <Pins />
      </div>
    </Page>
  );
}

function WaysIn(): ReactElement {
  const t = useT();
  const router = useRouter();
  const language = useLanguage((state) => state.language);
  const [listing, setListing] = useState(false);
  const open = ({ id }: BatchView): void => router.push(`/batches/${id}`);
  const practise = useChange(() => {
    const spec = { task: 'game24', model: PRACTICE_MODEL, options: { width: 3 }, language };
    const name = t('Practice batch: Game of 24', '练习批次：24 点');
    return api.post<BatchView>('/api/batches', { name, spec, inputs: practiceHands() });
  }, open);

  return (
    <div className="grid gap-4 md:grid-cols-[3fr_2fr]">
      <div className="flex flex-col items-center justify-center gap-2 rounded-2xl border-2 border-dashed border-line-strong/60 px-6 py-8 text-center md:row-span-2">
        <FileSearch aria-hidden className="size-8 text-accent" strokeWidth={1.5} />
        <h2 className="text-lg font-semibold tracking-tight">
          {t('Drop a log here', '把日志拖到这里')}
        </h2>
        <p className="mb-2 max-w-sm text-sm text-muted">
          {t(
            'From the Tree of Thoughts code or a fork of it, or your own list of id, parent, text and score. Nothing leaves this machine.',
            '可以是思维树参考代码及其衍生项目的日志，也可以是你自己的 id、parent、text、score 列表。数据不会离开这台机器。',
          )}
        </p>
        <ImportButton />
      </div>
      <WayIn
        title={t('No log at hand?', '手头没有日志？')}
        lead={t(
          'The practice model plays forty puzzles, and loses some.',
          '让练习模型做四十道题，其中一些会失败。',
        )}
      >
        <Button
          variant="primary"
          icon={FlaskConical}
          busy={practise.isPending}
          onClick={() => practise.mutate()}
        >
          {t('Make a practice batch', '生成练习批次')}
        </Button>
      </WayIn>
      <WayIn
        title={t('Your own problems', '你自己的题目')}
        lead={t(
          'Type or upload a list, and run it on any model.',
          '输入或上传一份列表，用任意模型运行。',
        )}
      >
        <Button icon={ListPlus} onClick={() => setListing(true)}>
          {t('New batch', '新建批次')}
        </Button>
      </WayIn>
      {listing && <NewBatchDialog onStarted={open} onClose={() => setListing(false)} />}
    </div>
  );
}

function WayIn(props: { title: string; lead: string; children: ReactNode }): ReactElement {
  return (
    <div className={CARD}>
      <h2 className="text-sm font-semibold">{props.title}</h2>
      <p className="mt-1 mb-3 text-sm text-muted">{props.lead}</p>
      {props.children}
    </div>
  );
}
