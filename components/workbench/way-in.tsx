import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export const WAY_IN = 'min-w-0 rounded-2xl border border-line bg-surface shadow-xs';

interface WayInProps {
  icon: LucideIcon;
  title: string;
  lead: ReactNode;
  className?: string;
  children: ReactNode;
}

/** One of the first screen's three beginnings. */
export function WayIn({ icon: Icon, title, lead, className, children }: WayInProps): ReactElement {
  return (
    <section className={clsx('flex flex-col gap-3 p-4 @7xl:gap-4 @7xl:p-6', className)}>
      <div>
        <h2 className="flex items-center gap-2.5 font-semibold tracking-tight @7xl:text-lg">
          <span className="grid size-7 shrink-0 place-items-center rounded-lg bg-accent-soft text-accent">
            <Icon aria-hidden className="size-4" />
          </span>
          {title}
        </h2>
        <p className="mt-2 text-sm leading-snug text-muted">{lead}</p>
      </div>
      {children}
    </section>
  );
}
