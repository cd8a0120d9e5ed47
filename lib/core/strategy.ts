import type { z } from 'zod';
import type { Action, ActionOf, BodyOf, Envelope, Step } from './events';
import type { ModelRequest, Prompt, Sample } from './model';
import type { Phrase } from './phrase';
import type { EditCommand } from './run';
import type { CommonOptions, Role, RunSpec } from './spec';
import type { OpenTask, Oracle, Problem, Task } from './task';
import type { Birth, Judgement, MarkGroup, Origin, Thought } from './thought';
import type { Services } from './tool';
import type { Tree } from './tree';
import type { Json } from './validate';

/** A role's own temperature and token limit in the spec win over the ones given here. */
export interface Question extends Prompt, Pick<ModelRequest, 'cue' | 'rehearse' | 'resumable'> {
  role: Role;
  samples?: number;
  /** The number of the first sample, when more are wanted of a question that was just asked. */
  offset?: number;
  /** The same question in the same round is answered from the journal. */
  round?: number;
  /** Added to the temperature. */
  warmer?: number;
}

export interface Answer extends Sample {
  origin: Origin;
}

/**
 * What an action works with. Actions run in parallel while earlier ones are committed, so an
 * action reads only its own fields and what was fixed at a thought's birth.
 */
export interface Context {
  tree: Tree;
  spec: RunSpec;
  options: CommonOptions;
  problem: Problem;
  services: Services;
  signal: AbortSignal;
  /** Asks the role's model, through the journal and the budget. Gives exactly `samples` answers. */
  ask(question: Question): Promise<Answer[]>;
  /** Runs a slow call that is no model's, once for each `request`, and journals its result. */
  once<T extends Json>(name: string, request: Json, call: () => Promise<T>): Promise<T>;
  /** Opens something once for the run. It is closed when the run ends or has been idle a while. */
  hold<T extends { close(): Promise<void> }>(name: string, open: () => Promise<T>): Promise<T>;
}

/**
 * A thought before it has an id. It descends from the expanded thought, unless it names `parents`,
 * or `after`: earlier drafts of the same expansion, by index.
 */
export type Draft = Omit<Birth, 'id' | 'parents' | 'stateChange'> & {
  parents?: number[];
  after?: number[];
};

export interface Proposal {
  drafts: Draft[];
  ignored?: string[];
  why?: Phrase;
}

/** What an action comes to. The runner turns it into the event. */
export type Result =
  ({ type: 'expand' } & Proposal) | BodyOf<'score' | 'prune' | 'backtrack' | 'visit' | 'end'>;

export type OwnEdit = Pick<Envelope, 'intervention'> &
  (BodyOf<'backtrack'> | { type: 'expand'; node: number; drafts: Draft[]; marks: MarkGroup[] });

export type Performer = (context: Context, action: Action) => Promise<Result>;

/** What proposers, evaluators and strategies have in common. */
export interface Method<Options> {
  id: string;
  title: Phrase;
  summary: Phrase;
  /** A strict object whose fields have defaults and `field(…)` labels. Forms are made from it. */
  options: z.ZodObject & z.ZodType<Options>;
  /** Refuses, before any call, what cannot work: an unknown prompt variable, a missing oracle. */
  verify?(run: { spec: RunSpec; task: OpenTask; services: Services }, options: Options): void;
}

export interface Proposer<Options = unknown> extends Method<Options> {
  propose(context: Context, action: ActionOf<'expand'>, options: Options): Promise<Proposal>;
}

export interface Evaluator<Options = unknown> extends Method<Options> {
  /** Whether it asks the evaluator role's model. */
  asksModel: boolean;
  /** Which of a step's thoughts are judged in one action. The default is `each`. */
  grouping?(options: Options): 'each' | 'siblings' | 'all';
  /** Gives a judgement for each thought, in order. Only the `oracle` evaluator uses the oracle. */
  judge(
    context: Context & { oracle?: Oracle },
    request: { thoughts: Thought[]; round: number },
    options: Options,
  ): Promise<Judgement[]>;
}

/** A prompt that a strategy sends for a role, unless the spec gives another. */
export interface OwnPrompt {
  /** The task may have a better one under this id. */
  id?: string;
  template: Phrase;
  /** The variables that it has beside those of every prompt. */
  variables: string[];
}

export interface Strategy<Options = unknown> extends Method<Options> {
  /** The paper it follows, and where it differs. */
  paper?: { title: string; arxiv?: string };
  differs?: Phrase;
  /** A step's `line` is one of these ids. */
  pseudocode: { id: string; indent: number; text: Phrase }[];
  /** Whether it grows its tree with the proposer. A fork may switch between such strategies. */
  searches: boolean;
  /** It finishes each depth before the next, and drops what lies under a thought that it cuts. */
  levelByLevel?: boolean;
  /** Its thoughts are whole drafts, merged and refined, and not moves from their parents' states. */
  drafts?: boolean;
  /** Whether it draws whole solutions and chooses among them. */
  samples?: boolean;
  /** It goes on from a text and reads no states, so a file's tree can be forked without them. */
  onText?: boolean;
  /** The roles that it may ask. The evaluator's model counts only if its kind asks one. */
  roles: Role[];
  /** The prompts that are its own. A form shows them, and a spec's are checked against them. */
  prompts?(options: Options, problem: Problem): Partial<Record<Role, OwnPrompt>>;
  /** Its default evaluator, where that is not the task's. */
  evaluator?: string;
  /** Default options that depend on the problem. */
  defaults?(problem: Problem): Record<string, Json>;
  /**
   * What a person's backtrack to an ancestor of the focus means. With `abandon` the branch that
   * was left is pruned. With `keep`, as with any other thought, it is kept and expanded now.
   */
  backtracking: 'abandon' | 'keep';
  /** The next step, from the tree alone. The last one has an `end` action. */
  next(tree: Tree, options: Options & CommonOptions): Step;
  /** The strategy's own ways of doing an action, named by the action's `via`. */
  performers?: Record<string, Performer>;
  /** What a thought is compared with when it is judged again, where that is not its siblings. */
  rivalsOf?(tree: Tree, thought: Thought): Thought[];
  /** Reads a thought that a person adds, where it is not a step of the task. A list is a chain. */
  readAdded?(tree: Tree, problem: Problem, parent: Thought, text: string): Draft | Draft[];
  /** Whether it takes this kind of edit to a thought, where it does not take all. */
  honours?(edit: string, thought: Thought): boolean;
  /** What an edit comes to, where that is not what it is for any tree. It may refuse the edit. */
  readEdit?(tree: Tree, problem: Problem, command: EditCommand): OwnEdit | undefined;
  /** Reads what had arrived of a `resumable` question's reply when a person stopped it. */
  keepPart?(tree: Tree, problem: Problem, action: ActionOf<'expand'>, part: Answer): Proposal;
}

/** Everything that a spec can name. */
export interface Catalogue {
  tasks: readonly Task[];
  strategies: readonly Strategy[];
  proposers: readonly Proposer[];
  evaluators: readonly Evaluator[];
}
