import type { ReactElement } from 'react';
import { Button, toastError } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { waitFor, type Opening } from './openings';
import { askWhatFileIs } from './recognise-file';

interface SomethingElseProps {
  opening: Opening;
  onLeave?(): void;
  className?: string;
}

/** The way out of a wrong guess at what a file holds. */
export function SomethingElse({ opening, onLeave, className }: SomethingElseProps): ReactElement {
  const t = useT();
  async function ask(): Promise<void> {
    const recognised = opening.recognised ?? (await askWhatFileIs(opening.file));
    onLeave?.();
    waitFor('choice', opening, recognised);
  }
  return (
    <Button variant="ghost" className={className} onClick={() => void ask().catch(toastError)}>
      {t('It is something else', '这是别的内容')}
    </Button>
  );
}
