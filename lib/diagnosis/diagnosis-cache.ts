import type { Workspace } from '@/lib/engine';
import { recordOf, type RunRecord } from './examine';
import { RunCache } from './run-cache';

/** What a batch's report needs of each run, so that a drill-down reads nothing twice. */
export class DiagnosisCache extends RunCache<RunRecord> {
  constructor(workspace: Workspace) {
    super(workspace, recordOf);
  }
}
