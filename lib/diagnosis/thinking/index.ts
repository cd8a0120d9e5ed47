export {
  isCompared,
  measureOf,
  TRACE_MEASURES,
  thinkingReportSchema,
  type ListedTrace,
  type TraceMeasure,
  type ThinkingReport,
} from './report';
export {
  estimateInWords,
  GROUP_NAMES,
  measureName,
  STOPS,
  tokensInWords,
  VERDICT_NAMES,
} from './sentences';
export { GROUPS } from './traces';
