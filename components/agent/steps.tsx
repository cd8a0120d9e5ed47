import { TriangleAlert } from 'lucide-react';
import { useCallback, useMemo, useState, type ReactElement } from 'react';
import { Button } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useRun, useSession, useTree } from '@/lib/client/run-context';
import { counted, formatCount, isLive } from '@/lib/core';
import { hasProse } from '@/lib/core/markup';
import { readingOrder } from '@/lib/layout';
import { StepRow } from './step-row';

const PAGE = 200;

interface StepsProps {
  /** Called before a step is selected here. */
  onBrowse(): void;
  onInspect(): void;
}

/** An agent's run as a transcript, a line to a step. It follows the selection. */
export function AgentTranscript({ onBrowse, onInspect }: StepsProps): ReactElement {
  const t = useT();
  const session = useSession();
  const tree = useTree();
  const selected = useRun((state) => state.selected);
  const { thoughts } = tree;
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the length stands for the contents
  const order = useMemo(() => readingOrder(thoughts), [thoughts, thoughts.length]);
  const at = order.findIndex(({ id }) => id === selected);
  const [turned, setTurned] = useState({ selected, page: Math.floor(Math.max(0, at) / PAGE) });
  if (turned.selected !== selected) {
    setTurned({ selected, page: at < 0 ? turned.page : Math.floor(at / PAGE) });
  }
  const page = Math.min(turned.page, Math.floor((order.length - 1) / PAGE));
  const [from, to] = [page * PAGE, Math.min(order.length, (page + 1) * PAGE)];
  const select = useCallback(
    (id: number | null): void => {
      onBrowse();
      session.select(id);
    },
    [onBrowse, session],
  );
  const calls = thoughts.filter(({ kind }) => kind === 'action').length;
  const errors = order.flatMap(({ id }, place) =>
    thoughts[id].error === undefined ? [] : { id, place },
  );
  const turn = (by: number, label: string): ReactElement => (
    <Button
      size="sm"
      variant="ghost"
      className="w-full"
      onClick={() => select(order[by < 0 ? from - 1 : to].id)}
    >
      {label}
    </Button>
  );

  return (
    <div className="-m-4">
      <div className="sticky top-0 z-10 flex h-10 items-center justify-between gap-2 bg-surface px-4 text-xs text-muted tabular-nums">
        {t(
          `${counted(order.length, 'step')} · ${counted(calls, 'tool call')}`,
          `${formatCount(order.length)} 步 · ${formatCount(calls)} 次工具调用`,
        )}
        {errors.length > 0 && (
          <Button
            size="sm"
            icon={TriangleAlert}
            onClick={() => select((errors.find(({ place }) => place > at) ?? errors[0]).id)}
          >
            {t(`Next error (${errors.length})`, `下一个错误（${errors.length}）`)}
          </Button>
        )}
      </div>
      <div className="px-2 pb-3">
        {from > 0 && turn(-1, t(`${counted(from, 'earlier step')}`, `之前的 ${from} 步`))}
        <ol aria-label={t('The steps', '各个步骤')} start={from + 1}>
          {order.slice(from, to).map(({ id, level }) => (
            <StepRow
              key={id}
              thought={thoughts[id]}
              open={id === selected}
              prose={id === selected && hasProse(tree, thoughts[id])}
              left={!isLive(thoughts[id])}
              onSelect={select}
              {...{ level, onInspect }}
            />
          ))}
        </ol>
        {to < order.length &&
          turn(
            1,
            t(`${counted(order.length - to, 'later step')}`, `之后的 ${order.length - to} 步`),
          )}
      </div>
    </div>
  );
}
