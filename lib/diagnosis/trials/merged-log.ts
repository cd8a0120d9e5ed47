import {
  clip,
  completeSpec,
  counted,
  inLanguage,
  LogBuilder,
  PRACTICE_MODEL,
  say,
  type Birth,
  type Language,
  type Phrase,
  type RunLog,
} from '@/lib/core';
import type { TrialBranch } from './merge';
import type { MergedTask } from './report';

const CALL_LENGTH = 80;

/** A task's merged trials as a run, for the canvas and the exporters. A branch's id is its place. */
export function mergedLog(merged: MergedTask, language: Language): RunLog {
  const { name, input, branches } = merged;
  const [root, ...thoughts] = branches.map((branch, id): Birth => {
    const { parent, passed, failed, unknown } = branch;
    const words = inLanguage(id === 0 ? onRoot(input, branch) : onBranch(branch), language);
    return {
      id,
      parents: parent === null ? [] : [parent],
      kind: id === 0 ? 'problem' : 'step',
      text: words,
      recorded: { trials: { passed, failed, unknown } },
    };
  });
  const log = new LogBuilder();
  // The practice model stands alone in its field, where a caption looks for it.
  const model = merged.models.includes(PRACTICE_MODEL) ? PRACTICE_MODEL : merged.models[0];
  const others = merged.models.filter((it) => it !== model).join(' + ');
  const proposer = { kind: 'propose', model: others || undefined };
  const spec = completeSpec({ task: 'unknown', strategy: 'unknown', model, proposer, input });
  log.add({ type: 'config', spec, root, source: { format: 'trials', label: name ?? undefined } });
  if (thoughts.length > 0) log.add({ type: 'expand', node: 0, thoughts });
  const why = merged.parting?.says ?? say('The trials, merged.', '合并后的试次。');
  log.add({ type: 'end', outcome: 'stopped', why });
  const title = say(`Trials of ${name ?? clip(input, 60)}`, `${name ?? clip(input, 60)} 的试次`);
  return { name: inLanguage(title, language), events: log.events, calls: [] };
}

function onRoot(input: string, { actions: { length } }: TrialBranch): Phrase {
  const task = clip(input, CALL_LENGTH);
  if (length === 0) return { en: task };
  return say(`${task} → ${counted(length, 'shared action')}`, `${task} → ${length} 个相同的动作`);
}

function onBranch({ actions: [first, ...rest] }: TrialBranch): Phrase {
  if (first === undefined) return say('No further action', '没有更多动作');
  // The space lets a line break after the tool's name, and not inside it.
  const call = clip(first.replace(/\((?!\))/, ' ('), CALL_LENGTH);
  if (rest.length === 0) return { en: call };
  return say(`${call} → ${rest.length} more`, `${call} → 另有 ${rest.length} 个`);
}
