import { useQuery } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button, DraftNote, Form, Notice, TextField } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { phraseOf } from '@/lib/core';
import type { Estimate } from '@/lib/diagnosis';
import { useChange } from '../queries';
import { CARD } from '../section';
import { useSettled } from '../use-settled';
import { JudgeFields, type JudgeFieldsProps } from './judge-fields';
import { Price } from './price';

interface JudgeFormProps<Job> extends JudgeFieldsProps {
  label: string;
  action: { label: string; icon: LucideIcon };
  /** Starts the job, and with `/estimate` prices it. */
  path: string;
  /** Beside the judge, its name and its cap. */
  request: object;
  onStarted(job: Job): void;
  children?: ReactNode;
}

/** Sets up a judge, and says what it would cost before it may start. */
export function JudgeForm<Job>(props: JudgeFormProps<Job>): ReactElement {
  const { label, action, path, judge, imported, beside, onStarted, children } = props;
  const t = useT();
  const { evaluator, typed, change, draft } = judge;
  const request = { ...props.request, evaluator, budget: { cost: typed.cost } };
  const body = JSON.stringify(request);
  const asked = useSettled(body);
  const estimate = useQuery({
    queryKey: ['estimate', path, asked],
    queryFn: () => api.post<Estimate>(`${path}/estimate`, JSON.parse(asked)),
    refetchOnWindowFocus: false,
  });
  const current = asked === body ? estimate : undefined;
  const name = typed.name?.trim() || undefined;
  const create = useChange(() => api.post<Job>(path, { ...request, name }), onStarted);

  const nameField = (
    <TextField
      label={t('Name', '名称')}
      placeholder={t('Optional', '可选')}
      maxLength={200}
      value={typed.name ?? ''}
      onChange={(text) => change({ name: text })}
    />
  );
  return (
    <Form
      aria-label={label}
      className={`${CARD} flex flex-col gap-4`}
      onSubmit={() => create.mutate()}
    >
      <JudgeFields
        {...{ judge, imported }}
        beside={
          <>
            {beside}
            {nameField}
          </>
        }
      />
      {children}
      <DraftNote draft={draft} />
      {current?.error && <Notice tone="bad">{t(phraseOf(current.error))}</Notice>}
      {current?.data?.caution && <Notice tone="warn">{t(current.data.caution)}</Notice>}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t border-line pt-4">
        <Button
          type="submit"
          variant="primary"
          icon={action.icon}
          disabled={!current?.data}
          busy={create.isPending}
        >
          {action.label}
        </Button>
        <p role="status" className="min-w-0 grow basis-56 text-sm text-muted">
          {current?.data ? (
            <Price {...current.data} />
          ) : (
            !current?.error && t('Counting…', '正在估算…')
          )}
        </p>
      </div>
    </Form>
  );
}
