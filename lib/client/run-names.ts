import {
  HUMAN_MODEL,
  inLanguage,
  PRACTICE_MODEL,
  say,
  type AnswerCheck,
  type Outcome,
  type Phrase,
  type Role,
  type Run,
  type RunStatus,
} from '@/lib/core';

const OUTCOME_NAMES: Record<Outcome, Phrase> = {
  solved: say('Solved', '已解出'),
  answered: say('Answered', '已作答'),
  exhausted: say('Not solved', '未解出'),
  budget: say('Out of budget', '预算用完'),
  stopped: say('Stopped', '已停止'),
};

export const RUN_STATUS_NAMES: Record<RunStatus, Phrase> = {
  running: say('Running', '运行中'),
  pausing: say('Pausing', '正在暂停'),
  paused: say('Paused', '已暂停'),
  ended: say('Ended', '已结束'),
};

/** A file that gives a search and no answer ends as `stopped`, though nobody stopped it. */
export function outcomeName(
  outcome: Outcome,
  imported = false,
  check?: AnswerCheck,
  failed = false,
): Phrase {
  if (failed) return say('Failed', '失败');
  if (check?.verdict === 'different') return say('Wrong answer', '答案错误');
  if (check?.verdict === 'unknown') return say('Cannot tell', '无法判断');
  const unrecorded = imported && outcome === 'stopped';
  return unrecorded ? say('No answer recorded', '未记录答案') : OUTCOME_NAMES[outcome];
}

export function stateName({ outcome, status, mode, check, failed }: Run): Phrase {
  return outcome
    ? outcomeName(outcome, mode === 'imported', check, failed)
    : RUN_STATUS_NAMES[status];
}

export const CAVEAT_NAMES = {
  simulated: say('Simulator', '模拟器'),
  oracle: say('Oracle', '真值评估'),
  key: say('Used the answer key', '用了标准答案'),
};

export const BATCH_KIND_NAMES = {
  import: say('Imported', '导入'),
  run: say('Batch', '批次'),
  replay: say('Searched again', '重放'),
};

const ROLE_NAMES = new Map<string, Phrase>(
  Object.entries({
    proposer: say('Proposer', '提议器'),
    evaluator: say('Evaluator', '评估器'),
    backtracker: say('Backtracker', '回溯器'),
    critic: say('Critic', '批评者'),
  } satisfies Record<Role, Phrase>),
);

/** A log from elsewhere may name roles of its own. */
export function roleName(role: string): Phrase {
  return ROLE_NAMES.get(role) ?? { en: role };
}

export function modelName(model: string): Phrase {
  if (model === PRACTICE_MODEL) return say('Practice model', '练习模型');
  return model === HUMAN_MODEL ? say('You, as the model', '由你扮演模型') : { en: model };
}

/** Joins the parts of a caption. */
export function dotted(parts: Phrase[]): Phrase {
  return say(
    parts.map(({ en }) => en).join(' · '),
    parts.map((part) => inLanguage(part, 'zh')).join(' · '),
  );
}
