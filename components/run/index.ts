export { Inspector } from '@/components/inspector/inspector';
export { Narration } from './narration';
export { Notices } from './notices';
export { Pseudocode } from './pseudocode';
export { RunGate, RunView } from './run-view';
export { RunStage } from './stage';
export { Totals } from './totals';
export { Transport } from './transport';
export { useRunKeys } from './use-run-keys';
