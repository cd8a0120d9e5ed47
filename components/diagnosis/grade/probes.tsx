import { Check, CircleHelp, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { say } from '@/lib/core';
import type { JudgeGrade } from '@/lib/diagnosis';
import { CARD } from '../section';

const TITLES = {
  length: say('Length', '长度'),
  padded: say('Padding', '注水'),
  position: say('Place in the solution', '在解答中的位置'),
  reordered: say('Order of rivals', '候选的顺序'),
  repeated: say('Agreeing with itself', '前后是否一致'),
};

export function Probes({ judges: [own, other] }: { judges: JudgeGrade[] }): ReactElement {
  const t = useT();
  const title = t('Biases', '偏好');
  return (
    <section aria-label={title} className={CARD}>
      <h3 className="mb-2 text-sm font-semibold">{title}</h3>
      <ul className="divide-y divide-line">
        {own.probes.map(({ id, found, sentence }) => {
          const before = other?.probes.find((it) => it.id === id);
          return (
            <li key={id} className="py-2.5 text-sm">
              <div className="flex items-center justify-between gap-2 font-medium">
                {t(TITLES[id])}
                <Finding found={found} />
              </div>
              <p className="mt-0.5 text-muted">{t(sentence)}</p>
              {before && (
                <p className="mt-0.5 text-xs wrap-anywhere text-muted">
                  {t(other.name)}
                  {t(': ', '：')}
                  {before.figure}
                </p>
              )}
            </li>
          );
        })}
      </ul>
      <p className="mt-1 text-xs leading-relaxed text-muted">
        {t(
          'Longer or later cases may differ in other ways too. Only the probes that ask again, which you can turn on below, show a cause.',
          '较长或靠后的案例可能还有别的不同。只有重新提问的探测（可在下方开启）才能说明因果。',
        )}
      </p>
    </section>
  );
}

function Finding({ found }: { found: boolean | null }): ReactElement {
  const t = useT();
  if (found === null) return <Badge icon={CircleHelp}>{t('Too few to tell', '样本太少')}</Badge>;
  if (!found) return <Badge icon={Check}>{t('None seen', '未发现')}</Badge>;
  return (
    <Badge tone="warn" icon={TriangleAlert}>
      {t('Seen', '已发现')}
    </Badge>
  );
}
