import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { saveFile } from '@/lib/client/save-file';
import type { Improvement } from '@/lib/diagnosis/improve/improvement';

/** Nothing is offered unless it was shown to be better. */
export function JudgeDownloads({ judge, prompt }: Improvement): ReactElement | null {
  const t = useT();
  if (!judge) return null;
  const save = (name: string, text: string, type: string): void =>
    saveFile(name, new Blob([text], { type }));
  const file = `${JSON.stringify(judge, null, 2)}\n`;
  return (
    <>
      <Button
        size="sm"
        variant="primary"
        icon={Download}
        onClick={() => save('better-judge.json', file, 'application/json')}
      >
        {t('Save the judge', '保存评判器')}
      </Button>
      {prompt !== null && (
        <Button
          size="sm"
          icon={Download}
          onClick={() => save('better-judge.txt', prompt, 'text/plain')}
        >
          {t('Save its prompt', '保存提示词')}
        </Button>
      )}
    </>
  );
}
