import {
  clip,
  counted,
  cutsAmongSiblings,
  LIMITS,
  say,
  type Draft,
  type MarkGroup,
  type RunLog,
  type Source,
} from '@/lib/core';
import { asText } from '@/lib/formats/text/parse-json';
import { factsFrom, NO_ANSWER_RECORDED, ImportedLog } from '../imported-log';
import { rangeScale, type ScoreScale } from '../scale';
import { marksAnswer, type CheckedProblem } from '../solutions/check-answers';
import { endingOf } from '../solutions/choose';
import { checkDepth, tooDeepError } from './depth';
import type { LinkedRow } from './link-rows';
import type { ThoughtRow } from './rows';

interface Origin extends Source {
  /** Names the root that is added above several. */
  title: string;
  /** For a tree that answers a question: the root is then that question, and answers are checked. */
  checker?: CheckedProblem;
}

const SEVERAL_ROOTS = say(
  'The source has several roots, so one was added above them.',
  '来源有多个根节点，因此在它们之上添加了一个。',
);
const PRUNED = say('The source marks it as pruned.', '来源把它标为已剪枝。');
const ANSWERED = say(
  'The source gives this as its answer. Nothing here can check it.',
  '来源以此作为答案，此处无法核对。',
);

/** Writes rows, which come after their parents, as a tree that grows a family at a time. */
export function recordRows(linked: LinkedRow[], { title, checker, ...source }: Origin): RunLog {
  checkDepth(
    linked,
    (entry) => entry,
    ({ parents }) => parents,
  );
  const scale = rangeScale(linked.flatMap(({ row }) => row.score ?? []));
  const roots = linked.filter(({ parents }) => parents.length === 0);
  const isProblem = ({ row }: LinkedRow): boolean => !checker || row.text?.trim() === title.trim();
  const root = roots.length === 1 && isProblem(roots[0]) ? roots[0] : undefined;
  const notes = [
    ...(source.notes ?? []),
    scale.note ?? [],
    roots.length > 1 ? SEVERAL_ROOTS : [],
  ].flat();
  const log = new ImportedLog({
    spec: checker ? { task: 'question', input: checker.input } : {},
    root: root ? { ...draftOf(root.row), kind: 'problem', ruling: undefined } : { text: title },
    source: { ...source, notes },
  });

  const inner = new Set(checker && linked.flatMap(({ parents }) => parents));
  const ids = new Map<LinkedRow | undefined, number>([[root, 0]]);
  const idOf = (entry: LinkedRow | undefined): number => ids.get(entry) ?? 0;
  if (root) judge(log, scale, [root], idOf);
  for (const family of familiesOf(linked.filter((entry) => entry !== root))) {
    const parent = log.tree.thoughts[idOf(family[0].parents[0])];
    if (parent.depth >= LIMITS.depth) throw tooDeepError();
    const name = clip(parent.text, 40);
    const why = say(
      `“${name}” leads to ${counted(family.length, 'thought')}.`,
      `从“${name}”得到 ${family.length} 个想法。`,
    );
    log.step('expand', why, parent.id);
    const drafts = family.map((entry): Draft => {
      const { row, parents } = entry;
      const draft = draftOf(row);
      if (checker && !inner.has(entry) && marksAnswer(draft.text)) {
        return { ...draft, kind: 'answer', ...checker.check(draft.text) };
      }
      return parents.length > 1 ? { ...draft, kind: 'merge', parents: parents.map(idOf) } : draft;
    });
    log.expand(parent.id, drafts).forEach((id, index) => ids.set(family[index], id));
    judge(log, scale, family, idOf);
  }

  // Siblings need not be neighbours in the list, so a family is whole only now.
  for (const cut of cutsAmongSiblings(log.tree)) log.cut(cut);

  const solved = linked.find(({ row }) => row.status === 'solved');
  const node = solved && idOf(solved);
  const answer = solved?.row.text;
  const chosen = log.tree.thoughts[node ?? 0];
  if (chosen.final) log.end(endingOf([chosen], title));
  else log.end(solved ? { outcome: 'answered', node, answer, why: ANSWERED } : NO_ANSWER_RECORDED);
  return log.finish();
}

function draftOf({ id, text, status, successRate, extra }: ThoughtRow): Draft {
  return {
    kind: 'step',
    text: text ?? asText(id ?? extra),
    ruling: status === 'illegal' || status === 'duplicate' ? status : undefined,
    recorded: successRate === undefined ? undefined : { successRate },
    facts: factsFrom({ id, ...extra }),
  };
}

/** Neighbouring rows with the same parent. */
function familiesOf(linked: LinkedRow[]): LinkedRow[][] {
  const families: LinkedRow[][] = [];
  for (const entry of linked) {
    const family = families.at(-1);
    // A row that also descends from one of its neighbours must be born after it.
    const joins = entry.parents.length < 2 && family && family[0].parents[0] === entry.parents[0];
    if (joins) family.push(entry);
    else families.push([entry]);
  }
  return families;
}

function judge(
  log: ImportedLog,
  scale: ScoreScale,
  family: LinkedRow[],
  idOf: (entry: LinkedRow) => number,
): void {
  const scores = family.flatMap((entry) => {
    const { score } = entry.row;
    return score === undefined ? [] : [{ node: idOf(entry), judgement: scale.judge(score) }];
  });
  if (scores.length > 0) log.add({ type: 'score', scores });
  const nodes = family.filter(({ row }) => row.status === 'pruned').map(idOf);
  const marks: MarkGroup[] = [{ nodes, mark: 'pruned', cause: 'cut', why: PRUNED }];
  if (nodes.length > 0) log.add({ type: 'prune', marks });
}
