import type { ComponentProps, ReactElement } from 'react';
import { Button, TextArea } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useTree } from '@/lib/client/run-context';
import { candidateIn } from '@/lib/diagnosis/improve/drafts';
import { setupOf } from '@/lib/diagnosis/improve/setup';

type JudgeFieldProps = Omit<ComponentProps<typeof TextArea>, 'label'> & { node: number };

/** Where a person writes a judge of their own, under another. */
export function JudgeField({ node, ...field }: JudgeFieldProps): ReactElement {
  const t = useT();
  const { spec, thoughts } = useTree();
  const { prompt } = candidateIn(thoughts[node]);
  const example = `threshold=0.7${setupOf(spec).target === 'solutions' ? ', combine=last' : ''}`;
  if (prompt === undefined) {
    const help = t(`Such as ${example}`, `例如 ${example}`);
    return <TextArea rows={1} label={t('Your settings', '你的设置')} help={help} {...field} />;
  }
  return (
    <>
      <TextArea
        mono
        rows={6}
        label={t('Your prompt', '你的提示词')}
        help={t(
          `A whole prompt, a sentence of advice to go into this one, or ${example}. It is graded like the rest.`,
          `可以写完整的提示词、要加进去的一句建议，或 ${example}。它会和其他的一样接受评分。`,
        )}
        {...field}
      />
      {!field.value && (
        <Button size="sm" className="self-start" onClick={() => field.onChange(prompt)}>
          {t('Start from this prompt', '从这个提示词改起')}
        </Button>
      )}
    </>
  );
}
