import { StickyNote } from 'lucide-react';
import { useContext, type ReactNode } from 'react';
import { Button, Menu, MenuItem } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useSession } from '@/lib/client/run-context';
import { clip } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import { RunNotebook } from './note-mark';

/** Leads to each note of the run, since its thought may be folded away or far off. */
export function NotesMenu({ onDiagnosis }: { onDiagnosis(): void }): ReactNode {
  const t = useT();
  const session = useSession();
  const { thoughts = {}, reports = {} } = useContext(RunNotebook) ?? {};
  const noted = Object.keys(thoughts).map(Number);
  const count = noted.length + (reports.diagnosis ? 1 : 0);
  if (count === 0) return null;
  const thoughtAt = (node: number) => session.store.getState().whole.thoughts[node];
  const go = (node: number): void => {
    if (node >= session.store.getState().tree.thoughts.length) session.seek(Infinity);
    session.select(node);
  };
  const name = t(`Notes: ${count}`, `笔记：${count}`);
  const trigger = (
    <Button icon={StickyNote} aria-label={name} title={name} className="text-user">
      {count}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <div className="max-w-sm wrap-anywhere">
        {reports.diagnosis && (
          <MenuItem description={t('Diagnosis', '诊断')} onSelect={onDiagnosis}>
            {clip(reports.diagnosis, 100)}
          </MenuItem>
        )}
        {noted.map((node) => (
          <MenuItem
            key={node}
            description={excerpt(thoughtAt(node)?.text ?? '', 60)}
            onSelect={() => go(node)}
          >
            {clip(thoughts[node], 100)}
          </MenuItem>
        ))}
      </div>
    </Menu>
  );
}
