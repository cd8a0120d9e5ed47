import clsx from 'clsx';
import { ChartLine, Dices } from 'lucide-react';
import { useContext, useState, type ReactNode } from 'react';
import { Button, IconButton, SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { PRACTICE_MODEL, say, type Phrase } from '@/lib/core';
import { titleOfChance, type ChanceCurve } from '@/lib/diagnosis/rollouts/along';
import type { Trace } from '@/lib/thinking';
import { CHANCE, ChanceDialog } from './chance-dialog';
import { RolloutSourceContext, useChances } from './chance-source';

export { ChanceTrack } from './chance-track';

const MEASURING = {
  running: say('Finding out…', '正在查明…'),
  paused: say('Rollouts paused', '推演已暂停'),
};

/** The sentence at which the trace was won or lost, when one stands out. */
export function useTurningNode(trace: Trace): number | null {
  const turn = useChances(trace)[0]?.turn;
  return turn && turn.first === turn.last ? turn.node : null;
}

/** The finding in two short lines, and the way to the full chart and to more rollouts. */
export function ChanceNote({
  trace,
  onSelect,
}: {
  trace: Trace;
  onSelect(node: number): void;
}): ReactNode {
  const t = useT();
  const chances = useChances(trace);
  const { Measure, measuring } = useContext(RolloutSourceContext);
  const [open, setOpen] = useState(false);
  const chance = chances.at(0);
  if (!chance && !Measure) return null;
  const turn = chance?.turn;
  const source = measuring ? MEASURING[measuring] : chance && sourceInBrief(chance);
  return (
    <div
      role="group"
      aria-label={t(CHANCE)}
      className="flex min-w-0 items-center gap-1.5 text-xs leading-tight"
    >
      <div className="flex min-w-0 grow flex-col items-start">
        <p className="max-w-full truncate text-muted">
          {t(CHANCE)}
          {source && ` · ${t(source)}`}
        </p>
        {chance && turn ? (
          <button
            type="button"
            onClick={() => onSelect(turn.node)}
            className={clsx(
              'min-h-6 max-w-full cursor-pointer truncate font-semibold tabular-nums hover:underline',
              turn.way === 'won' ? 'text-good' : 'text-bad',
            )}
          >
            {t(titleOfChance(chance))}
          </button>
        ) : (
          chance && <p className="max-w-full truncate font-medium">{t(titleOfChance(chance))}</p>
        )}
      </div>
      {chance?.model === PRACTICE_MODEL && <SimulatorLabel />}
      {chance ? (
        <IconButton
          size="sm"
          icon={ChartLine}
          label={t('Open the chart of rollouts', '打开推演图表')}
          onClick={() => setOpen(true)}
        />
      ) : (
        <Button size="sm" icon={Dices} onClick={() => setOpen(true)}>
          {t('Find out', '查明')}
        </Button>
      )}
      {open && <ChanceDialog {...{ trace, chances, onSelect }} onClose={() => setOpen(false)} />}
    </div>
  );
}

function sourceInBrief({ model, continuation }: ChanceCurve): Phrase | undefined {
  if (model === null) return say('from the file', '来自文件');
  if (model === PRACTICE_MODEL) return undefined;
  return continuation === 'asked-again' ? say('asked again', '重新提问') : say(model, model);
}
