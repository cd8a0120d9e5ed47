import type { ThoughtStatus } from '@/lib/core';

/** Ink and greys, with a colour each for backtracks, a person's edits, verdicts and highlights. */
export const COLOURS = {
  ink: '#1b1d22',
  muted: '#62666e',
  line: '#9a9ea6',
  faint: '#c9ccd2',
  wash: '#ececef',
  paper: '#ffffff',
  backtrack: '#b4530a',
  user: '#6b3fc0',
  right: '#0b62ad',
  wrong: '#b3400a',
  highlight: '#f2b600',
  highlightWash: '#fff4c7',
} as const;

interface Look {
  fill: string;
  border: string;
  text: string;
  dashes?: 'dashed' | 'dotted';
}

const { ink, muted, line, faint, wash, paper } = COLOURS;

/** Each status differs in more than colour, so that a figure survives a greyscale printer. */
export const LOOKS: Record<ThoughtStatus, Look> = {
  open: { fill: paper, border: muted, text: ink },
  solved: { fill: ink, border: ink, text: paper },
  pruned: { fill: paper, border: line, text: muted, dashes: 'dashed' },
  dormant: { fill: paper, border: line, text: muted, dashes: 'dotted' },
  illegal: { fill: wash, border: wash, text: muted },
  duplicate: { fill: paper, border: faint, text: muted },
};

export const DASH_ARRAYS = { dashed: '4 3', dotted: '1 3' } as const;
