import { z } from 'zod';
import {
  clip,
  counted,
  joinPhrases,
  say,
  validate,
  type Draft,
  type Phrase,
  type Picture,
  type ThoughtKind,
} from '@/lib/core';
import { FILE_LIMITS } from '@/lib/formats/limits';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import type { Importer } from '../importer';
import { factsFrom, NO_ANSWER_RECORDED, ImportedLog, type Fact } from '../imported-log';
import { rangeScale, type ScoreScale } from '../scale';
import { loggedUsage } from '../tot/runs';
import { inferEdges, type ListedThought, type LoggedOperation } from './infer-edges';

const operationSchema = z.object({
  operation: z.string(),
  thoughts: z.array(z.unknown()).max(FILE_LIMITS.thoughtsPerOperation).default([]),
  scored: z.array(z.boolean()).default([]),
  scores: z.array(z.number().nullable()).default([]),
  problem_solved: z.array(z.boolean()).default([]),
});

const KINDS = new Map<string, ThoughtKind>([
  ['aggregate', 'merge'],
  ['improve', 'refine'],
]);

/** Where our own pseudocode has another name for an operation. */
const LINES = new Map([
  ['keep_best_n', 'keep-best'],
  ['improve', 'refine'],
]);

function isOperation(item: unknown): boolean {
  return isRecord(item) && 'operation' in item;
}

/** What the controller of Graph of Thoughts (Besta et al., 2023) writes for one problem. */
export const graphOfThoughts: Importer = {
  id: 'graph-of-thoughts',
  expects: say(
    'Graph of Thoughts output, a list of {operation, thoughts}',
    '思维图（Graph of Thoughts）输出，即 {operation, thoughts} 的列表',
  ),
  listsRuns: false,
  recognises: ({ data }) =>
    Array.isArray(data) && data.some((item) => isOperation(item) && 'thoughts' in item),

  read({ data, name }) {
    const items = data as unknown[];
    const operations = items.flatMap((item, i) =>
      isOperation(item) ? [operationOf(item, i)] : [],
    );
    inferEdges(operations);
    const scale = scaleOf(operations);
    const first = operations.find(({ thoughts }) => thoughts.length > 0)?.thoughts[0].state;
    const problem = isRecord(first) && first.original ? asText(first.original) : name;
    const log = new ImportedLog({
      spec: { strategy: 'got' },
      root: { text: problem, picture: barsOf(problem) },
      source: {
        format: graphOfThoughts.id,
        notes: scale.note ? [INFERRED, scale.note] : [INFERRED],
        usage: loggedUsage(items.findLast((item) => isRecord(item) && 'prompt_tokens' in item)),
        meta: { operations: operations.length },
      },
    });

    const ids = new Map<ListedThought, number>();
    operations.forEach((operation, index) => record(log, operation, index + 1, ids, scale));
    const results = operations.findLast(({ thoughts }) => thoughts.length > 0)?.thoughts ?? [];
    const result = results.find(({ solved }) => solved) ?? results.at(0);
    if (!result) log.end(NO_ANSWER_RECORDED);
    else if (result.solved === false) log.end({ outcome: 'exhausted', why: WRONG });
    else {
      const found = { node: ids.get(result), answer: textOf(result.state) };
      const why = result.solved ? RIGHT : UNCHECKED;
      log.end({ outcome: result.solved ? 'solved' : 'answered', ...found, why });
    }
    return [log.finish()];
  },
};

function operationOf(item: unknown, index: number): LoggedOperation {
  const fields = validate(operationSchema, item, String(index));
  const thoughts = fields.thoughts.map((state, i): ListedThought => ({
    state,
    score: fields.scored[i] === false ? undefined : (fields.scores[i] ?? undefined),
    solved: fields.problem_solved[i],
    parents: [],
    matched: false,
    beat: [],
  }));
  return { name: fields.operation, thoughts };
}

/** Scores may count errors. What was kept over what shows which way is better. */
function scaleOf(operations: LoggedOperation[]): ScoreScale {
  const entries = operations.flatMap(({ thoughts }) => thoughts);
  const scale = rangeScale(entries.flatMap(({ score }) => score ?? []));
  const lead = entries
    .flatMap(({ score, beat }) =>
      beat.map((loser) => Math.sign(Number(score) - Number(loser.score))),
    )
    .reduce((sum, sign) => sum + (sign || 0), 0);
  if (lead >= 0) return scale;
  return {
    judge: (raw) => ({ evaluator: 'score', score: 1 - (scale.judge(raw).score ?? 0), raw }),
    note: joinPhrases(...(scale.note ? [scale.note] : []), TURNED_OVER),
  };
}

function record(
  log: ImportedLog,
  { name, thoughts }: LoggedOperation,
  number: number,
  ids: Map<ListedThought, number>,
  scale: ScoreScale,
): void {
  const idOf = (entry: ListedThought): number => ids.get(entry) ?? 0;
  const shown = clip(name, 40);
  const why = say(
    `Operation ${number}, ${shown}, gave ${counted(thoughts.length, 'thought')}.`,
    `第 ${number} 个操作 ${shown} 得到 ${thoughts.length} 个想法。`,
  );
  log.step(LINES.get(name) ?? name, why);
  for (const entry of thoughts) {
    const parents = entry.parents.length > 0 ? entry.parents.map(idOf) : [0];
    const [node] = log.expand(parents[0], [{ ...draftOf(entry, name), parents }]);
    ids.set(entry, node);
    if (entry.score !== undefined) {
      log.add({ type: 'score', scores: [{ node, judgement: scale.judge(entry.score) }] });
    }
  }
  const nodes = thoughts.flatMap(({ beat }) => beat.map(idOf));
  if (nodes.length === 0) return;
  const kept = [...new Set(thoughts.flatMap(({ parents }) => parents.map(idOf)))];
  const entrants = [...kept, ...nodes].sort((a, b) => a - b);
  log.cut({ id: `operation ${number}`, rule: { width: kept.length }, entrants, kept });
  log.add({ type: 'prune', marks: [{ nodes, mark: 'pruned', cause: 'cut', why: NOT_KEPT }] });
}

function draftOf({ state, matched }: ListedThought, operation: string): Draft {
  const text = textOf(state);
  const { current, original, ...fields } = isRecord(state) ? state : {};
  return {
    kind: KINDS.get(operation) ?? 'step',
    text,
    headline: `${operation}: ${clip(text, 120)}`,
    picture: barsOf(text),
    facts: [matched ? BY_STATE : BY_ORDER, ...(factsFrom({ operation, ...fields }) ?? [])],
    meta: { operation, edge: matched ? 'equal-state' : 'order' },
  };
}

function textOf(state: unknown): string {
  return asText(isRecord(state) && 'current' in state ? state.current : state);
}

function barsOf(text: string): Picture | undefined {
  if (!/^\[[\d, ]{3,2000}\]$/.test(text)) return undefined;
  return { kind: 'bars', values: (text.match(/\d{1,15}/g) ?? []).map(Number) };
}

const INFERRED: Phrase = say(
  'The file records no edges, so all were inferred, and each thought says how. An operation that scores, selects or keeps a thought lists it again, and it is drawn again.',
  '文件没有记录边，所有的边都是推断的，每个想法都注明了依据。评分、选取或保留的操作会再次列出同一个想法，图中也再画一次。',
);
const BY_STATE: Fact = { label: say('Edge inferred by', '边的推断依据'), value: 'equal state' };
const BY_ORDER: Fact = { ...BY_STATE, value: 'order of operations' };
const TURNED_OVER = say(
  'The search kept the lowest figures, so the scale was then turned over.',
  '搜索保留的是最小的数值，因此随后把刻度颠倒了过来。',
);
const NOT_KEPT = say('The next operation did not keep it.', '下一个操作没有保留它。');
const RIGHT = say(
  "By the file's own check, the result is right.",
  '按文件自己的核对，结果是对的。',
);
const WRONG = say(
  "By the file's own check, the result is wrong.",
  '按文件自己的核对，结果是错的。',
);
const UNCHECKED = say(
  "This is the last operation's result. Nothing here can check it.",
  '这是最后一个操作的结果，此处无法核对。',
);
