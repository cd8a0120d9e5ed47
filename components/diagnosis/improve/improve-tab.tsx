import type { ComponentProps, ReactElement } from 'react';
import { FailureMessage } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import type { Improvement } from '@/lib/diagnosis/improve/improvement';
import { useServed, withQuery } from '../queries';
import { Section } from '../section';
import { ImproveForm } from './improve-form';
import { ImprovementCard } from './improvement-card';

/** The searches that were made on a batch, newest first, and the form for another. */
export function ImproveTab(props: ComponentProps<typeof ImproveForm>): ReactElement {
  const t = useT();
  const { data = [], error } = useServed<Improvement[]>(
    withQuery('/api/improvements', { batch: props.batch }),
    (all) => all.some(({ status }) => status === 'running' || status === 'pausing'),
  );
  return (
    <Section
      title={t('Can the judge be made better?', '评判器还能更好吗？')}
      lead={t(
        'Its threshold and weights are tuned for free. Then a model reads its mistakes and rewrites its prompt. The best is tested on problems that the search never saw.',
        '先免费调整阈值和权重，再让模型阅读它的错误并改写提示词。最好的一个会在搜索从未见过的题目上接受检验。',
      )}
    >
      <div className="flex flex-col gap-4">
        {error && <FailureMessage error={error} />}
        {data.map((improvement) => (
          <ImprovementCard key={improvement.run} improvement={improvement} />
        ))}
        {!useViewOnly() && <ImproveForm {...props} />}
      </div>
    </Section>
  );
}
