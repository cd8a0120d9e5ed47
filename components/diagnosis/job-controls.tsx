import { CircleStop, Pause, Play } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, CapField, Form } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { whyNoCap, type TypedNumber } from '@/lib/client/typed-number';
import { MEASURES, type Caps, type Measure, type RunStatus } from '@/lib/core';
import { useChange } from './queries';

type Verb = 'pause' | 'stop' | 'resume';
/** Only the caps that a person has touched. Null is one that they emptied. */
type Changes = Partial<Record<Measure, NonNullable<TypedNumber> | null>>;

interface JobControlsProps {
  status: RunStatus;
  caps: Caps;
  send(verb: Verb, changes?: Changes): Promise<unknown>;
  /** Further buttons. */
  children?: ReactNode;
}

/** Pauses, stops or resumes some work, which then goes on under just the caps that are shown. */
export function JobControls({ status, caps, send, children }: JobControlsProps): ReactElement {
  const t = useT();
  const [changes, setChanges] = useState<Changes>({});
  const command = useChange(
    (verb: Verb) => send(verb, verb === 'resume' ? changes : undefined),
    () => setChanges({}),
  );
  const { verb, icon, label } = (
    {
      paused: { verb: 'resume', icon: Play, label: t('Resume', '继续') },
      running: { verb: 'pause', icon: Pause, label: t('Pause', '暂停') },
      pausing: { verb: 'stop', icon: CircleStop, label: t('Stop waiting', '不再等待') },
    } as const
  )[status === 'ended' ? 'paused' : status];
  const names = { calls: t('Calls', '调用次数'), tokens: t('Tokens', '词元数') };
  const fieldOf = (measure: Measure) => ({
    className: 'w-32',
    value: measure in changes ? (changes[measure] ?? undefined) : caps[measure],
    onChange: (typed: TypedNumber) => setChanges({ ...changes, [measure]: typed ?? null }),
  });
  const refused = verb === 'resume' && MEASURES.some((it) => whyNoCap(fieldOf(it).value));
  const submit = (): void => {
    if (!refused) command.mutate(verb);
  };
  return (
    <Form noValidate className="flex flex-wrap items-start gap-2" onSubmit={submit}>
      {verb === 'resume' && <CapField {...fieldOf('cost')} />}
      {verb === 'resume' &&
        (['calls', 'tokens'] as const)
          .filter((it) => caps[it] !== undefined)
          .map((it) => <CapField key={it} label={names[it]} step={1} {...fieldOf(it)} />)}
      <div className={verb === 'resume' ? 'mt-5 flex gap-2' : 'flex gap-2'}>
        <Button
          type="submit"
          variant={verb === 'resume' ? 'primary' : 'secondary'}
          icon={icon}
          disabled={refused}
          title={
            verb === 'stop' ? t('Gives up the calls in flight.', '放弃进行中的调用。') : undefined
          }
        >
          {label}
        </Button>
        {children}
      </div>
    </Form>
  );
}
