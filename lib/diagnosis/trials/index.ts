export { mergingSchema, type TrialBranch, type Merging } from './merge';
export { mergedLog } from './merged-log';
export { ONLY_A_LEAD } from './parting';
export type { MergedTask, TrialsReport } from './report';
export { describeLooping } from './troubles';
