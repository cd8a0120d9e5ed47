import type { Node, NodeProps } from '@xyflow/react';
import clsx from 'clsx';
import { Activity, Flag, Footprints, GitBranch, GitFork, Minus, Plus } from 'lucide-react';
import { Repeat, Scissors, SearchCheck, Target } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { NoteMark } from '@/components/notes/note-mark';
import { useT } from '@/lib/client/language';
import { formatCount } from '@/lib/core';
import { CandidateChip } from './candidate';
import type { PassageFace } from './face';

import { MOVE_ICONS } from './moves';

const ICONS = {
  problem: Target,
  answer: Flag,
  step: Footprints,
  approach: GitBranch,
  check: SearchCheck,
  abandoned: Scissors,
};

export type PassageNode = Node<
  {
    face: PassageFace;
    lines: number;
    /** It is the first of an opened card's parts. */
    closes: boolean;
    /** The text is scrolled to it. */
    reading: boolean;
    marked: boolean;
    busy: boolean;
    /** Other texts of the run leave this one here. */
    forks: boolean;
    /** The chance of ending right turns here. */
    turns: boolean;
    /** Its thoughts that have a note. */
    noted: number[];
  },
  'passage'
>;

export const PassageCard = memo(function PassageCard(props: NodeProps<PassageNode>): ReactElement {
  const { face, lines, closes, reading, marked, busy, forks, turns, noted } = props.data;
  const { kind, move, label, from, count, candidate } = face;
  const t = useT();
  const Icon = kind === 'sentence' ? MOVE_ICONS[move!] : ICONS[kind];
  const sign = (SignIcon: typeof Icon, name: string, colour: string): ReactElement => (
    <span title={name} className={colour}>
      <SignIcon role="img" aria-label={name} size={12} strokeWidth={2.5} />
    </span>
  );
  const isAbandoned = kind === 'abandoned';
  return (
    <div
      className="thought passage @container"
      title={label}
      data-kind={kind}
      data-move={move}
      data-status={isAbandoned ? 'pruned' : 'open'}
      data-edited={face.byUser || undefined}
      data-reading={reading || undefined}
      data-marked={marked || undefined}
      data-selected={props.selected || undefined}
      data-busy={busy || undefined}
    >
      <div className="thought-heading">
        <Icon aria-hidden size={11} className="shrink-0" />
        <span
          className={clsx(
            'mr-auto shrink-0',
            candidate && count > 1 && '@max-[160px]:w-0 @max-[160px]:overflow-clip',
          )}
        >
          {t(face.title)}
          {count > 0 && (
            <span className="ml-1.5 font-normal text-muted @max-[190px]:hidden">{from + 1}</span>
          )}
        </span>
        {face.hasAbandoned &&
          !isAbandoned &&
          sign(Scissors, t('Holds an abandoned approach', '含有被放弃的思路'), 'text-muted')}
        <NoteMark nodes={noted} />
        {face.repeats && sign(Repeat, t('It repeats itself', '在重复自己'), 'text-warn')}
        {forks && sign(GitFork, t('A branch starts here', '有分支从这里开始'), 'text-user')}
        {turns && sign(Activity, t('The chance turns here', '答对的概率在这里转折'), 'text-accent')}
        {candidate && <CandidateChip {...candidate} className="h-4 max-w-20 text-[11.5px]" />}
        {closes && (
          <span data-knob="close" title={t('Close', '收起')} className="passage-knob">
            <Minus aria-hidden size={10} strokeWidth={3} />
          </span>
        )}
        {count > 1 && (
          <span
            data-knob="open"
            title={t(`Open ${formatCount(count)} sentences`, `展开 ${formatCount(count)} 个句子`)}
            className="passage-knob"
          >
            <Plus aria-hidden size={9} strokeWidth={3} />
            {count}
          </span>
        )}
      </div>
      <div className="line-clamp-1 pr-1 wrap-anywhere" style={{ WebkitLineClamp: lines }}>
        {label || <i className="text-muted">{t('(not given)', '（未提供）')}</i>}
      </div>
    </div>
  );
});
