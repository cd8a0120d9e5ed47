export type { CanvasOverlay, TreeCanvasProps } from './props';
export { TreeCanvas } from './tree-canvas';
export { ScoreChip, StatusIcon } from './badges';
export { VerdictLine } from './verdict-line';
