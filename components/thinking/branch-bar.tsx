import { Check, ChevronDown, GitFork } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button, Menu, MenuItem } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useRun } from '@/lib/client/run-context';
import { say, type Intervention, type Phrase, type Tree } from '@/lib/core';
import { lineTo, type TraceBranch } from '@/lib/thinking';
import { CandidateChip } from './candidate';
import type { ShownText } from './use-shown';

const NAMES: Record<Intervention, (sentence: number) => Phrase> = {
  rewrite: (n) => say(`Rewritten at ${n}`, `改写第 ${n} 句`),
  cut: (n) => say(`Cut at ${n}`, `从第 ${n} 句剪掉`),
  wait: (n) => say(`“Wait” after ${n}`, `第 ${n} 句后加“等等”`),
  answer: (n) => say(`Answered after ${n}`, `第 ${n} 句后作答`),
};

function nameOf(tree: Tree, { how, at, last }: TraceBranch, place: number): Phrase {
  if (how && at !== undefined) return NAMES[how](lineTo(tree, at).length);
  const sample = tree.thoughts[last].solution?.index;
  if (sample !== undefined) return say(`Sample ${sample + 1}`, `样本 ${sample + 1}`);
  return place === 0 ? say('Original', '原文') : say(`Branch ${place}`, `分支 ${place}`);
}

/** Which of the run's texts is shown and how it was made, with a menu of them all. */
export function BranchBar(text: ShownText): ReactNode {
  const { branches, branch: place, growing } = text;
  const t = useT();
  const whole = useRun((state) => state.whole);
  const branch: TraceBranch | undefined = branches[place];
  // A cut has no text of its own until the model has written some.
  const isUnwritten = growing && branch?.last !== text.last && whole.edits.length > 0;
  if (branches.length < 2 && !branch?.prompted && !isUnwritten) return null;
  const name = branch && !isUnwritten ? t(nameOf(whole, branch, place)) : t('New branch', '新分支');
  const says = branch && !isUnwritten ? t(branch.says) : '';
  const trigger = (
    <Button size="sm" icon={GitFork} className="h-6! border-user/40! bg-user-soft! text-user!">
      <span className="sr-only">{t('Branch: ', '分支：')}</span>
      {name}
      {says && (
        <span className="font-normal tabular-nums">
          {place + 1}/{branches.length}
        </span>
      )}
      <ChevronDown aria-hidden className="size-3" />
    </Button>
  );
  return (
    <div className="flex min-h-8.5 shrink-0 items-center gap-2.5 border-b border-line bg-surface px-4">
      {(branches.length > 1 || isUnwritten) && (
        <Menu trigger={trigger}>
          <Choices {...text} branch={isUnwritten ? -1 : place} />
        </Menu>
      )}
      <p className="min-w-0 text-xs text-muted">{says}</p>
    </div>
  );
}

function Choices({ branches, branch: shown, show }: ShownText): ReactElement[] {
  const t = useT();
  const whole = useRun((state) => state.whole);
  return branches.map((branch, place) => {
    const { final } = whole.thoughts[branch.last];
    return (
      <MenuItem
        key={branch.first}
        icon={place === shown ? Check : GitFork}
        description={t(branch.says)}
        hint={
          final?.answer ? (
            <CandidateChip {...final} className="max-w-28" />
          ) : (
            t('no answer', '没有答案')
          )
        }
        onSelect={() => show(branch.first)}
      >
        {t(nameOf(whole, branch, place))}
      </MenuItem>
    );
  });
}
