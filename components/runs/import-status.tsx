import type { ReactNode } from 'react';
import { WorkStatus } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useImports } from './uploads';

/** The imports under way, each with Cancel. The page stays usable beside them. */
export function ImportStatus(): ReactNode {
  const t = useT();
  const imports = useImports();
  if (imports.length === 0) return null;
  return (
    <section
      aria-label={t('Imports under way', '正在进行的导入')}
      className="fixed inset-x-3 top-16 z-40 mx-auto flex max-w-lg flex-col gap-3 rounded-xl border border-line bg-surface p-3 shadow-lg"
    >
      {imports.map(({ id, file, ...work }) => (
        <div key={id}>
          <p className="mb-1 truncate text-sm font-medium">{file.name}</p>
          <WorkStatus work={work} label={t('Sending the file', '正在发送文件')} />
        </div>
      ))}
    </section>
  );
}
