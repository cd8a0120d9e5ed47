import { Ban, Check, MessageSquareOff, X, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { Badge } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { say, type Phrase } from '@/lib/core';
import { sourceOf, type Truth, type TruthVerdict, type Viability } from '@/lib/diagnosis';
import { rateInWords, TRUTH_NAMES } from './names';

type Look = { tone: ComponentProps<typeof Badge>['tone']; icon: LucideIcon };

const LOOKS: Record<Exclude<Viability, 'unknown'>, Look> = {
  viable: { tone: 'good', icon: Check },
  dead: { tone: 'neutral', icon: X },
  illegal: { tone: 'bad', icon: Ban },
  junk: { tone: 'warn', icon: MessageSquareOff },
};

/** Whether a thought can still reach the answer, and whether it is correct, each with its source. */
export function TruthBadge({ truth, verdicts }: { truth: Viability; verdicts?: Truth }): ReactNode {
  const { viable = null, correct = null } = verdicts ?? {};
  const isFlaw = truth === 'illegal' || truth === 'junk';
  // Finding no right continuation makes a thought unlikely, and does not make it dead.
  const name =
    truth === 'dead' && viable?.rate ? say('Likely dead', '可能走不通') : TRUTH_NAMES[truth];
  return (
    <>
      {truth !== 'unknown' && (
        <Sourced look={LOOKS[truth]} name={name} verdict={isFlaw ? null : viable} />
      )}
      {correct && !isFlaw && (
        <Sourced
          look={correct.value ? LOOKS.viable : { tone: 'bad', icon: X }}
          name={correct.value ? say('Correct', '正确') : say('Incorrect', '不正确')}
          verdict={correct}
        />
      )}
    </>
  );
}

function Sourced(props: { look: Look; name: Phrase; verdict: TruthVerdict | null }): ReactElement {
  const { look, name, verdict } = props;
  const t = useT();
  return (
    <Badge
      icon={look.icon}
      tone={verdict?.source === 'person' ? 'user' : look.tone}
      title={verdict?.rate && t(rateInWords(verdict.rate))}
    >
      {verdict ? `${t(name)} · ${t(sourceOf(verdict))}` : t(name)}
    </Badge>
  );
}
