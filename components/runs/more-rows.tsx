import type { ReactNode } from 'react';
import { Button } from '@/components/ui';
import { useT } from '@/lib/client/language';

/** Goes under a list of which the server has more. */
export function MoreRows({ onClick }: { onClick?: () => void }): ReactNode {
  const t = useT();
  if (!onClick) return null;
  return (
    <div className="p-2 text-center">
      <Button variant="ghost" onClick={onClick}>
        {t('Show more', '显示更多')}
      </Button>
    </div>
  );
}
