import type { ReactElement, ReactNode } from 'react';
import { Heading } from '@/components/ui';
import type { Thought, Tree } from '@/lib/core';

/** What each part of the inspector is given. */
export interface Inspected {
  tree: Tree;
  thought: Thought;
}

interface SectionProps {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}

export function InspectorSection({ title, aside, children }: SectionProps): ReactElement {
  return (
    <section className="flex flex-col gap-1.5 border-t border-line pt-3 text-sm">
      <div className="flex items-center justify-between gap-2">
        <Heading>{title}</Heading>
        {aside && <span className="text-xs text-muted tabular-nums">{aside}</span>}
      </div>
      {children}
    </section>
  );
}
