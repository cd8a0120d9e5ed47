import { improve, tune } from '@/lib/diagnosis/improve/strategy';
import { accuracyEvaluator, judgeTask } from '@/lib/diagnosis/improve/task';
import { CATALOGUE } from '@/lib/engine/catalogue';

/** What the page can show and edit a run of. Its forms offer only the catalogue. */
export const KNOWN = {
  tasks: [...CATALOGUE.tasks, judgeTask],
  strategies: [...CATALOGUE.strategies, improve, tune],
  proposers: CATALOGUE.proposers,
  evaluators: [...CATALOGUE.evaluators, accuracyEvaluator],
};
