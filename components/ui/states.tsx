import clsx from 'clsx';
import {
  CircleAlert,
  CircleCheck,
  Hand,
  Info,
  LoaderCircle,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useT } from '@/lib/client/language';
import { phraseOf } from '@/lib/core';
import { TONES, type Tone } from './badge';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  user: Hand,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

interface MessageProps {
  icon?: LucideIcon;
  title?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Notice(props: MessageProps & { tone?: Tone; className?: string }): ReactElement {
  const { tone = 'neutral', icon: Icon = ICONS[tone], title, actions, className, children } = props;
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={clsx(
        'flex flex-wrap items-center gap-x-3 gap-y-2 rounded-xl px-3 py-2 text-sm',
        TONES[tone],
        className,
      )}
    >
      <div className="flex min-w-0 grow basis-56 gap-2">
        <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
        <div className="min-w-0 grow wrap-anywhere text-ink">
          {title && <strong className="mr-2 font-semibold">{title}</strong>}
          {children}
        </div>
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

export function Empty({ icon: Icon = Info, title, actions, children }: MessageProps): ReactElement {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-2 px-6 py-10 text-center">
      <span className="mb-1 grid size-10 place-items-center rounded-full bg-sunken text-muted">
        <Icon aria-hidden className="size-5" />
      </span>
      {title && <p className="font-semibold">{title}</p>}
      <div className="text-sm wrap-anywhere text-muted">{children}</div>
      {actions && <div className="mt-2 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}

export function FailureMessage(props: MessageProps & { error: unknown }): ReactElement {
  const t = useT();
  const { error, title = t('This could not be opened', '无法打开'), actions } = props;
  return (
    <div role="alert" className="m-auto">
      <Empty icon={CircleAlert} title={title} actions={actions}>
        {t(phraseOf(error))}
      </Empty>
    </div>
  );
}

export function Loading({ children }: { children?: ReactNode }): ReactElement {
  const t = useT();
  return (
    <p
      role="status"
      className="m-auto flex items-center justify-center gap-2 p-4 text-sm text-muted"
    >
      <LoaderCircle aria-hidden className="size-4 animate-spin" />
      {t('Loading…', '加载中…')}
      {children}
    </p>
  );
}
