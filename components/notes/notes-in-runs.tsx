import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { withQuery } from '@/components/diagnosis/queries';
import { Disclosure, ShowMore } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { linkToRun } from '@/lib/client/run-link';
import { clip } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import { useNotes } from './use-notes';

const AT_FIRST = 20;
const FEW = 3;

/** The notes in a batch's runs. Each leads to its thought. */
export function NotesInRuns({ batch }: { batch: string }): ReactNode {
  const t = useT();
  const [shown, setShown] = useState(AT_FIRST);
  const notes = useNotes(`/api/batches/${batch}`, true)?.inRuns ?? [];
  if (notes.length === 0) return null;
  return (
    <Disclosure
      defaultOpen={notes.length <= FEW}
      title={t(`Notes in the runs: ${notes.length}`, `各次运行中的笔记：${notes.length}`)}
    >
      <ul className="flex flex-col gap-1.5">
        {notes.slice(0, shown).map(({ run, input, node, text }) => (
          <li key={`${run} ${node}`}>
            <Link
              prefetch={false}
              href={withQuery(linkToRun(run), { node, truth: 1 })}
              className="block rounded-lg bg-user-soft px-2.5 py-1.5 text-sm wrap-anywhere hover:underline"
            >
              <span className="block text-xs text-muted">
                {excerpt(input, 80)} ·{' '}
                {node === null ? t('Diagnosis', '诊断') : t(`thought ${node}`, `想法 ${node}`)}
              </span>{' '}
              {clip(text, 300)}
            </Link>
          </li>
        ))}
      </ul>
      <ShowMore left={notes.length - shown} onClick={() => setShown(shown * 3)} />
    </Disclosure>
  );
}
