import { childrenOf, counted, say, scoreOf } from '@/lib/core';
import type { Action, Phrase, Thought, Tree } from '@/lib/core';
import { endStep } from '../steps';
import { addedTo, enter, isDraft, ranked } from './lanes';
import type { Blocked, Lane, Passage, Walk } from './lanes';
import type { OperationOf, Transforming } from './plan';
import { scoresAreRelative } from '../steps';

/** How often a job is asked when it leaves its lane with nothing usable. */
const ATTEMPTS = 3;

/** One transformation of some inputs, with what the tree already holds of it. */
interface Job {
  inputs: Thought[];
  results: Thought[];
  attempts: number;
  /** Whether the plan calls for it. A person's backtrack can ask for one that it does not. */
  planned: boolean;
}

/** The jobs whose results share a lane, and the thoughts that go on beside those results. */
interface Batch {
  jobs: Job[];
  carried: Lane;
}

export function split(walk: Walk, { index, parts }: OperationOf<'split'>): Passage {
  const [root] = walk.tree.thoughts;
  const { results } = jobFor(walk.tree, index, [root]);
  if (results.length === 0) {
    const args = { op: index, parts: parts ?? null };
    const why = say('Split the problem into parts.', '把题目拆成几个部分。');
    const action: Action = { do: 'expand', node: 0, round: 0, via: 'split', args };
    return { step: { line: 'split', why, actions: [action] }, uses: [] };
  }
  const lanes = enter(walk, results).map((part) => [part]);
  return lanes.length > 0 ? lanes : givenUp(NO_PARTS);
}

export function generate(walk: Walk, operation: OperationOf<'generate'>, lanes: Lane[]): Passage {
  const batches = lanes.map(([part]) => ({
    jobs: [jobFor(walk.tree, operation.index, [part])],
    carried: enter(walk, addedTo(walk.tree, part)),
  }));
  return carryOut(walk, operation, batches);
}

/** Joins neighbouring lanes, best with best and second with second, or one lane's own thoughts. */
export function aggregate(walk: Walk, operation: OperationOf<'aggregate'>, lanes: Lane[]): Passage {
  const size = operation.inputs ?? lanes.length;
  const batches: Batch[] = [];
  for (let first = 0; first < lanes.length; first += size) {
    const group = lanes.slice(first, first + size).map(ranked);
    const sets = lanes.length === 1 ? [group[0].slice(0, operation.inputs)] : sameRanks(group);
    const jobs = sets
      .filter((inputs) => inputs.length > 1)
      .map((inputs) => jobFor(walk.tree, operation.index, inputs));
    batches.push({ jobs, carried: jobs.length > 0 ? [] : group[0] });
  }
  return carryOut(walk, operation, batches);
}

function sameRanks(group: Lane[]): Thought[][] {
  const longest = Math.max(...group.map((lane) => lane.length));
  return Array.from({ length: longest }, (_, rank) => group.map((lane) => lane[rank] ?? lane[0]));
}

/** A thought stays in its lane beside its refinements, so that a worse one cannot replace it. */
export function refine(walk: Walk, operation: OperationOf<'refine'>, lanes: Lane[]): Passage {
  const { tree } = walk;
  const { index, below = Infinity } = operation;
  const batches = lanes.map((lane): Batch => {
    const jobs = lane
      .map((it) => ({ ...jobFor(tree, index, [it]), planned: (scoreOf(it) ?? 0) < below }))
      .filter(({ planned, inputs }) => planned || backtrackedAt(tree, inputs[0]) > 0);
    // A share of one vote says nothing against the shares of another.
    const replaced = (it: Thought): boolean =>
      scoresAreRelative(tree) &&
      jobs.some((job) => job.inputs[0] === it && enter(walk, job.results).length > 0);
    return { jobs, carried: lane.filter((it) => !replaced(it)) };
  });
  return carryOut(walk, operation, batches);
}

function jobFor(tree: Tree, index: number, inputs: Thought[]): Job {
  const parents = inputs.map(({ id }) => id).join();
  const results = childrenOf(tree, inputs[0]).filter(
    (child) => child.meta?.op === index && child.parents.join() === parents,
  );
  const attempts = new Set(results.map(({ bornAt }) => bornAt)).size;
  return { inputs, results, attempts, planned: true };
}

/** When a person last sent the run to the thought. For a part, the problem counts as well. */
function backtrackedAt(tree: Tree, thought: Thought): number {
  const targets = isDraft(thought) ? [thought.id] : [thought.id, 0];
  return tree.backtracks.findLast(({ to }) => targets.includes(to))?.seq ?? 0;
}

function isAskedAgain(tree: Tree, thought: Thought): boolean {
  const at = backtrackedAt(tree, thought);
  return at > 0 && childrenOf(tree, thought).every((child) => child.byUser || child.bornAt < at);
}

/** Gives the lanes of results, or one step that does every job still due, side by side. */
function carryOut(walk: Walk, operation: Transforming, batches: Batch[]): Passage {
  const lanes: Lane[] = [];
  const due: Job[] = [];
  for (const { jobs, carried } of batches) {
    const lane = [...jobs.flatMap(({ results }) => enter(walk, results)), ...carried];
    lanes.push(lane);
    for (const job of jobs) {
      const attempts = lane.length === 0 ? ATTEMPTS : Number(job.planned);
      const asked = job.inputs.some((input) => isAskedAgain(walk.tree, input));
      if (asked || job.attempts < attempts) due.push(job);
    }
  }
  const { maxDepth, maxChildren } = walk.options;
  const allowed = due.filter(({ inputs }) => inputs.every(({ depth }) => depth < maxDepth));
  if (allowed.length > 0) return ask(operation, allowed, Math.min(operation.samples, maxChildren));
  if (lanes.every((lane) => lane.length > 0)) return lanes;
  return givenUp(due.length > 0 ? tooDeep(maxDepth) : nothingUsable(operation));
}

function ask({ op, index }: Transforming, jobs: Job[], samples: number): Blocked {
  const actions = jobs.map(({ inputs, attempts }): Action => {
    const args = { op: index, inputs: inputs.map(({ id }) => id), samples };
    return { do: 'expand', node: inputs[0].id, round: attempts, via: op, args };
  });
  const step = { line: op, why: ANNOUNCE[op](jobs.length, samples), actions };
  return { step, uses: jobs.flatMap(({ inputs }) => inputs) };
}

function givenUp(why: Phrase): Blocked {
  return { step: endStep({ outcome: 'exhausted', why }), uses: [] };
}

const ANNOUNCE: Record<Transforming['op'], (jobs: number, samples: number) => Phrase> = {
  generate: (jobs, samples) =>
    jobs === 1
      ? say(`Ask for ${counted(samples, 'draft')}.`, `生成 ${samples} 份草稿。`)
      : say(
          `Ask for ${counted(samples, 'draft')} of each of ${jobs} parts, side by side.`,
          `同时为 ${jobs} 个部分各生成 ${samples} 份草稿。`,
        ),
  aggregate: (jobs, samples) =>
    say(
      `Merge ${counted(jobs, 'group')} of thoughts, with ${counted(samples, 'try', 'tries')} for each.`,
      `合并 ${jobs} 组想法，每组尝试 ${samples} 次。`,
    ),
  refine: (jobs, samples) =>
    say(
      `Refine ${counted(jobs, 'thought')}, with ${counted(samples, 'try', 'tries')} for each.`,
      `改进 ${jobs} 个想法，每个尝试 ${samples} 次。`,
    ),
};

const NO_PARTS = say(
  'Every part is pruned. Restore one to go on.',
  '所有部分都已被剪枝。恢复其中一个即可继续。',
);

function tooDeep(maxDepth: number): Phrase {
  return say(
    `The plan goes deeper than the depth limit of ${maxDepth}.`,
    `计划的深度超过了上限 ${maxDepth}。`,
  );
}

function nothingUsable({ op }: Transforming): Phrase {
  return say(
    `After ${ATTEMPTS} requests, every result of one ${op} is unreadable or pruned. Backtrack to its input to ask again, or add a thought of your own.`,
    `请求 ${ATTEMPTS} 次后，某个 ${op} 操作的结果仍然全部无法解析或已被剪枝。可以回溯到它的输入再试，或添加你自己的想法。`,
  );
}
