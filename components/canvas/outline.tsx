import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import {
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import { useT } from '@/lib/client/language';
import { verdictsOn } from '@/lib/client/verdicts';
import { scoreOf, statusOf } from '@/lib/core';
import { KIND_NAMES } from '@/lib/layout';
import { ScoreChip, StatusIcon } from './badges';
import { hasHeading } from './card-size';
import { cardTextOf } from './card-text';
import type { FaceContext } from './face';
import { outlineRows } from './outline-rows';

const ROW = 28;
/** Rows kept in the DOM on each side of the top one; more than any screen holds. */
const REACH = 90;
/** Deeper rows are indented no further. */
const DEEPEST_INDENT = 10;

interface OutlineProps {
  stage: FaceContext;
  onSelect(id: number): void;
  onToggle(id: number): void;
}

/** The same tree as an ARIA tree. Only the rows near the view are in the DOM. */
export function Outline({ stage, onSelect, onToggle }: OutlineProps): ReactElement {
  const { tree, scene, collapsed, emphasis } = stage;
  const t = useT();
  const prefix = useId();
  const list = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const born = tree.thoughts.length;
  // eslint-disable-next-line react-hooks/exhaustive-deps -- `born` stands for the tree's contents
  const rows = useMemo(() => outlineRows(scene, tree), [scene, tree, born]);
  const active = rows.findIndex(({ id }) => id === emphasis.selected);

  useEffect(() => {
    list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }, [emphasis.selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const { id, level } = rows[Math.max(0, active)];
    const isParent = tree.thoughts[id].children.length > 0;
    const go = (index: number): void => rows[index] && onSelect(rows[index].id);
    const goUp = (): void => go(rows.findLastIndex((row, at) => at < active && row.level < level));
    const keys: Record<string, () => void> = {
      ArrowDown: () => go(active + 1),
      ArrowUp: () => go(Math.max(0, active - 1)),
      ArrowRight: () => (collapsed.has(id) ? onToggle(id) : isParent && go(active + 1)),
      ArrowLeft: () => (isParent && !collapsed.has(id) ? onToggle(id) : goUp()),
      Home: () => go(0),
      End: () => go(rows.length - 1),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  };

  const near = rows.slice(Math.max(0, top - REACH), top + REACH);
  const indices = new Set(near.map((_, offset) => Math.max(0, top - REACH) + offset));
  if (active >= 0) indices.add(active);
  return (
    <div
      ref={list}
      role="tree"
      tabIndex={0}
      aria-label={t('Outline', '大纲')}
      aria-activedescendant={active < 0 ? undefined : prefix + rows[active].id}
      className="relative w-72 max-w-[70%] shrink-0 overflow-y-auto border-r border-line bg-surface text-[13px] -outline-offset-2"
      onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / ROW))}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rows.length * ROW }} />
      {[...indices].map((index) => {
        const { id, level, position, siblings } = rows[index];
        const thought = tree.thoughts[id];
        const expanded = thought.children.length > 0 ? !collapsed.has(id) : undefined;
        return (
          <div
            key={id}
            id={prefix + id}
            role="treeitem"
            aria-level={level}
            aria-posinset={position}
            aria-setsize={siblings}
            aria-expanded={expanded}
            aria-selected={index === active}
            className="absolute inset-x-0 flex cursor-pointer items-center gap-1.5 pr-2 hover:bg-sunken aria-selected:bg-accent-soft"
            style={{
              top: index * ROW,
              height: ROW,
              paddingLeft: Math.min(level, DEEPEST_INDENT) * 12 - 8,
            }}
            onClick={() => onSelect(id)}
          >
            <ChevronRight
              aria-hidden
              size={16}
              className={clsx(
                'shrink-0 text-muted',
                expanded && 'rotate-90',
                expanded === undefined && 'invisible',
              )}
              onClick={() => onToggle(id)}
            />
            <span className={clsx('grow truncate', emphasis.winning.has(id) && 'font-bold')}>
              {hasHeading(thought) && (
                <span className="text-muted">{t(KIND_NAMES[thought.kind])} </span>
              )}
              {cardTextOf(stage.tree, thought).label}
            </span>
            {verdictsOn(stage.tree, thought).map(({ words }) => (
              <span key={words.en} className="sr-only">
                {t(words)}
              </span>
            ))}
            {statusOf(thought) !== 'open' && <StatusIcon status={statusOf(thought)} />}
            {scoreOf(thought) !== null && (
              <ScoreChip score={scoreOf(thought)} byUser={thought.userScore !== null} />
            )}
          </div>
        );
      })}
    </div>
  );
}
