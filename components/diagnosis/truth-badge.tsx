import { Ban, Check, MessageSquareOff, X, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Badge } from '@/components/ui';
import { useT } from '@/lib/client/language';
import type { Viability } from '@/lib/diagnosis';
import { TRUTH_NAMES } from './names';

type Look = { tone: ComponentProps<typeof Badge>['tone']; icon: LucideIcon };

const LOOKS: Record<Exclude<Viability, 'unknown'>, Look> = {
  viable: { tone: 'good', icon: Check },
  dead: { tone: 'neutral', icon: X },
  illegal: { tone: 'bad', icon: Ban },
  junk: { tone: 'warn', icon: MessageSquareOff },
};

export function TruthBadge({
  truth,
  labelled,
}: {
  truth: Viability;
  labelled?: boolean;
}): ReactNode {
  const t = useT();
  if (truth === 'unknown') return null;
  if (!labelled) return <Badge {...LOOKS[truth]}>{t(TRUTH_NAMES[truth])}</Badge>;
  return (
    <Badge tone="user" icon={LOOKS[truth].icon}>
      {truth === 'viable' ? t('Labelled good', '已标为好') : t('Labelled bad', '已标为坏')}
    </Badge>
  );
}
