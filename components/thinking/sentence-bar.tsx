import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { ThoughtNote } from '@/components/notes/run-notes';
import { IconButton } from '@/components/ui';
import { canEdit } from '@/lib/client/abilities';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { ParentForm, CorrectionFields } from './correction-fields';
import { Interventions } from './interventions';
import { sentenceText } from './rows';
import { placeOf, type Shown } from './shown';

interface SentenceBarProps {
  shown: Shown;
  selected: number | null;
  /** While a parent is being chosen, the next selection is that choice. */
  picking: boolean;
  onPicking(picking: boolean): void;
  onSelect(node: number | null): void;
}

/** Under the text: how the selected sentence was read, and what can be done at it. */
export function SentenceBar(props: SentenceBarProps): ReactNode {
  const { shown, selected, picking, onPicking, onSelect } = props;
  const t = useT();
  const editable = useRun(canEdit);
  const at = placeOf(shown, selected) ?? -1;
  if (at < 0 || at >= shown.born) {
    return (
      editable &&
      shown.born > 0 && (
        <p className="shrink-0 border-t border-line px-3 py-1.5 text-xs text-muted">
          {t('Select a sentence to step in there.', '选中一个句子，即可在那里介入。')}
        </p>
      )
    );
  }

  return (
    <section
      data-inspector
      aria-label={t('Selected sentence', '选中的句子')}
      className="flex max-h-[70%] shrink-0 flex-col gap-1.5 overflow-y-auto border-t border-line bg-canvas px-3 pt-1 pb-2"
    >
      <div className="flex items-start">
        <div className="flex min-h-7 min-w-0 grow flex-wrap items-center gap-x-0.5">
          <span className="mr-1 text-xs font-semibold">
            {t(`Sentence ${at + 1}`, `第 ${at + 1} 句`)}
          </span>
          <CorrectionFields {...{ shown, at, onSelect }} onPick={() => onPicking(true)} />
        </div>
        <IconButton
          size="sm"
          icon={X}
          label={t('Deselect', '取消选择')}
          className="-mr-2"
          onClick={() => onSelect(null)}
        />
      </div>
      {picking ? (
        <ParentForm {...{ shown, at }} onChoose={onSelect} onCancel={() => onPicking(false)} />
      ) : (
        <Interventions key={selected} node={selected!} sentence={sentenceText(shown.trace, at)} />
      )}
      {!picking && <ThoughtNote node={selected!} />}
    </section>
  );
}
