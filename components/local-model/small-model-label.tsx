import { Feather } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { isSmallModel, SMALL_MODEL_NOTE } from '@/lib/core';

/** Goes beside results, so that nobody takes a small model's for a large one's. */
export function SmallModelLabel({ models }: { models: string[] }): ReactElement | null {
  const t = useT();
  if (!models.some(isSmallModel)) return null;
  return (
    <Badge tone="warn" icon={Feather} title={t(SMALL_MODEL_NOTE)}>
      {t('Small model', '小模型')}
    </Badge>
  );
}
