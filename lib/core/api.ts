import type { Outcome } from './events';
import type { Phrase } from './phrase';
import type { Batch, RunStatus } from './run';
import type { Amount, Caps } from './spend';
import type { RunUsage } from './tally';
import type { AnswerCheck } from './thought';

/** The body of every 4xx and 5xx. `phrase` is the message in each language. */
export interface ErrorBody {
  error: { code: string; message: string; phrase: Phrase };
}

/** The header in which an export's advice travels, as URI-encoded JSON: a list of phrases. */
export const ADVICE_HEADER = 'Thoughtscope-Advice';

/** The header that names a request, so that it acts once however often it is sent. */
export const KEY_HEADER = 'Idempotency-Key';

/** The header that names a request's work, so that `/api/work/NAME` can say how far it has come. */
export const WORK_HEADER = 'Thoughtscope-Work';

export interface ProviderView {
  id: string;
  title: string;
  /** It has all that it needs to be asked. Whether it answers is known only by asking. */
  ready: boolean;
  /** What to set, when it is not ready. */
  advice: Phrase | null;
  /** Where it is asked, and whether that is this machine. */
  address: string;
  local: boolean;
  /** The models that the config file names, without the provider's prefix. */
  models: string[];
}

/** What a spec may name on this server. */
export interface ModelsView {
  defaultModel: string;
  providers: ProviderView[];
  /** Per million tokens, by full model name. */
  prices: Record<string, { input: number; output: number }>;
  toolboxes: string[];
  httpEvaluators: string[];
  /** Null for a viewer. */
  configFile: string | null;
  /** Why a change to the settings has not been taken. */
  configProblem?: Phrase;
  /** The request came by the view-only link, so every change will be refused. */
  viewOnly: boolean;
}

/** What all the runs of a batch share. */
export interface BatchLimits extends Caps {
  concurrency: number;
}

/** A batch with its progress. */
export interface BatchView extends Batch {
  status: RunStatus;
  /** Why it paused by itself. */
  notice: Phrase | null;
  runs: number;
  ended: number;
  solved: number;
  /** Runs that ended on a wrong answer, and on one that could not be compared. */
  wrong: number;
  undecided: number;
  /** Rows that could not be read, and so have no run. */
  unreadable: number;
  usage: RunUsage;
  cost: number | null;
  simulated: boolean;
  /** The models that its runs name. */
  models: string[];
  /** Null for a batch that was imported. */
  limits: BatchLimits | null;
  /** What its caps have counted, if it has any: also deleted runs, forks, and calls cut off. */
  charged?: Amount;
}

export type BatchResult = {
  input: string;
  /** The row's id in its sheet, and its cells by column. */
  id?: string;
  cells?: Record<string, string>;
} & (
  | {
      run: string;
      /** The input as a person reads it: a question without its expected answer. */
      problem: string;
      outcome: Outcome | null;
      answer: string | null;
      check?: AnswerCheck;
      failed?: boolean;
    }
  | { line?: number; error: string; phrase: Phrase }
);

export interface BatchResults {
  batch: string;
  runs: number;
  solved: number;
  wrong: number;
  undecided: number;
  usage: RunUsage;
  /** Some of it came from the practice model, a simulator. */
  simulated: boolean;
  /** The names of the sheet's own columns, in its order. */
  columns?: string[];
  results: BatchResult[];
}

/** How a model answered one short request. */
export interface ConnectionTest {
  text: string;
  ms: number;
  inputTokens: number | null;
  outputTokens: number | null;
  notes: Phrase[];
}

/** A teacher's lesson as its file has it, or why the file cannot be read. */
export type LessonFile = { name: string; text: string } | { name: string; error: Phrase };
