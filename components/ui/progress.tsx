import type { ReactElement } from 'react';

export function Progress(props: { label: string; done: number; total: number }): ReactElement {
  const { label, done, total } = props;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={done}
      aria-valuemax={total}
      className="h-1.5 min-w-24 grow overflow-hidden rounded-full bg-line"
    >
      <div
        className="h-full rounded-full bg-accent transition-[width]"
        style={{ width: `${(100 * done) / (total || 1)}%` }}
      />
    </div>
  );
}
