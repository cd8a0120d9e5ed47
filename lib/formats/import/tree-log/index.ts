import { z } from 'zod';
import { counted, inField, InputError, say, validate, type Phrase } from '@/lib/core';
import { isRecord } from '@/lib/formats/text/parse-json';
import { titleOf, type Importer } from '../importer';
import { linkRows, type LinkedRow } from '../plain/link-rows';
import type { ThoughtRow } from '../plain/rows';
import { factsFrom, ImportedLog } from '../imported-log';
import { rangeScale } from '../scale';
import { defaultResult } from './result';
import { snapshotRows, snapshotSchema } from './snapshot';

const NO_STATE = say(
  'The log holds no state for it: the search scored it, and did not go there.',
  '日志里没有它的状态：搜索给它打了分，但没有走到这里。',
);
const NO_RESULT = say(
  'A TreeLog does not record which path the search returned, and its rewards do not decide it here.',
  'TreeLog 不记录搜索最终返回了哪条路径，这份日志的奖励也不足以判断。',
);

/** `TreeLog` of LLM Reasoners (Hao et al., 2024): the whole tree again after each iteration. */
export const treeLog: Importer = {
  id: 'tree-log',
  expects: say(
    'an LLM Reasoners TreeLog, {logs: [{nodes, edges}]}',
    'LLM Reasoners 的 TreeLog，即 {logs: [{nodes, edges}]}',
  ),
  listsRuns: false,
  recognises: ({ data }) =>
    isRecord(data) &&
    Array.isArray(data.logs) &&
    data.logs.some((snapshot) => isRecord(snapshot) && 'nodes' in snapshot),

  read(file) {
    const snapshots = validate(z.object({ logs: z.array(snapshotSchema) }), file.data).logs;
    const trees = snapshots.map((it, index) =>
      inField(`logs.${index}`, () => linkRows(snapshotRows(it))),
    );
    const all = trees.flat();
    if (all.length === 0)
      throw new InputError(say('logs: there are no nodes.', 'logs：没有节点。'));
    // A node's state is often filled in only when a later iteration reaches it.
    const latest = new Map(all.map(({ row }) => [row.id, row]));
    const draftOf = ({ id }: ThoughtRow) => {
      const { text, parents, extra } = latest.get(id) as ThoughtRow;
      const facts = factsFrom({ ...extra, id });
      if (text !== undefined) return { text, facts };
      return parents.length > 0
        ? { text: '…', remark: NO_STATE, facts }
        : { text: titleOf(file), facts };
    };
    const scale = rangeScale(all.flatMap(({ row }) => row.score ?? []));
    const log = new ImportedLog({
      spec: {},
      root: draftOf(all[0].row),
      source: { format: treeLog.id, notes: scale.note && [scale.note] },
    });

    const ids = new Map([[all[0].row.id, 0]]);
    const idOf = ({ row }: LinkedRow): number => ids.get(row.id) ?? 0;
    trees.forEach((tree, index) => {
      const born = tree.filter(({ row }) => !ids.has(row.id));
      const why = say(
        `Iteration ${index + 1} of ${trees.length} added ${counted(born.length, 'thought')}.`,
        `第 ${index + 1} 次迭代（共 ${trees.length} 次）新增 ${born.length} 个想法。`,
      );
      log.step('expand', why);
      for (const { row, parents } of born) {
        const from = parents.length > 0 ? parents.map(idOf) : [0];
        ids.set(row.id, log.expand(from[0], [{ kind: 'step', ...draftOf(row), parents: from }])[0]);
      }
      const scores = tree.flatMap((entry) => {
        const node = idOf(entry);
        const judgement = entry.row.score === undefined ? null : scale.judge(entry.row.score);
        const changed = judgement && judgement.score !== log.tree.thoughts[node].judgement?.score;
        return changed ? [{ node, judgement }] : [];
      });
      if (scores.length > 0) log.add({ type: 'score', scores });
    });

    const result = defaultResult(snapshots[snapshots.length - 1]);
    const node = result && ids.get(result.id);
    if (node) {
      const answer = log.tree.thoughts[node].text;
      log.end({ outcome: 'answered', node, answer, why: inferred(result.total) });
    } else log.end({ outcome: 'stopped', why: NO_RESULT });
    return [log.finish()];
  },
};

function inferred(total: number): Phrase {
  const sum = Number(total.toPrecision(6));
  return say(
    `Inferred, as a TreeLog records no result: this finished path has the highest total reward (${sum}), so LLM Reasoners returns it by default. Nothing here can check it.`,
    `这是推断的结果，因为 TreeLog 不记录结果：在走完的路径中它的总奖励最高（${sum}），LLM Reasoners 默认返回它。此处无法核对。`,
  );
}
