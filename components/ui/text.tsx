import { type ReactElement, type ReactNode } from 'react';

/** The title of a section in a panel. */
export function Heading({ children }: { children: ReactNode }): ReactElement {
  return (
    <h2 className="text-[0.6875rem] font-semibold tracking-wider text-muted uppercase">
      {children}
    </h2>
  );
}

export function Kbd({ children }: { children: ReactNode }): ReactElement {
  return (
    <kbd className="inline-grid h-5.5 min-w-5.5 place-items-center rounded-md border border-b-2 border-line bg-surface px-1.5 font-sans text-xs font-medium text-ink">
      {children}
    </kbd>
  );
}

export type LabelledValue = [label: string, value: ReactNode];

/** A value stands at the right of its label, or below it when it is too long for that. */
export function FactList({ rows }: { rows: LabelledValue[] }): ReactElement {
  return (
    <dl className="flex flex-col gap-1.5 text-sm">
      {rows.map(([label, value], index) => (
        <div key={index} className="flex flex-wrap items-baseline justify-between gap-x-4">
          <dt className="text-muted">{label}</dt>
          <dd className="min-w-0 wrap-anywhere whitespace-pre-wrap">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
