import type { ReactElement, ReactNode } from 'react';

interface ScrollingTableProps {
  label: string;
  head: ReactNode;
  children: ReactNode;
}

/** A table of someone's own columns, which may be wider than the page. */
export function ScrollingTable({ label, head, children }: ScrollingTableProps): ReactElement {
  return (
    <div
      role="region"
      aria-label={label}
      tabIndex={0}
      className="relative overflow-x-auto rounded-xl border border-line"
    >
      <table className="w-full text-left text-xs [&_:is(th,td)]:px-2.5 [&_:is(th,td)]:py-1.5 [&_:is(th,td)]:align-top">
        <thead className="bg-sunken *:*:font-medium">
          <tr>{head}</tr>
        </thead>
        <tbody className="*:border-t *:border-line">{children}</tbody>
      </table>
    </div>
  );
}
