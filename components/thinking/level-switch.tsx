import type { ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { say } from '@/lib/core';
import { LEVELS, type CardLevel } from './cards';

const NAMES = {
  overview: say('Overview', '概览'),
  passages: say('Passages', '段落'),
  sentences: say('Sentences', '句子'),
};

export function LevelSwitch(props: {
  level: CardLevel;
  onChange(level: CardLevel): void;
}): ReactElement {
  const t = useT();
  return (
    <div
      role="group"
      aria-label={t('Level of detail', '详细程度')}
      className="flex h-7 shrink-0 rounded-lg bg-sunken p-0.5 text-xs font-medium"
    >
      {LEVELS.map((level) => (
        <button
          key={level}
          type="button"
          aria-pressed={level === props.level}
          className="cursor-pointer rounded-md px-2 whitespace-nowrap text-muted hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs"
          onClick={() => props.onChange(level)}
        >
          {t(NAMES[level])}
        </button>
      ))}
    </div>
  );
}
