import {
  say,
  type Birth,
  type Phrase,
  type SpeakerRole,
  type ThoughtKind,
  type ThoughtStatus,
} from '@/lib/core';

export const STATUS_NAMES: Record<ThoughtStatus, Phrase> = {
  open: say('Open', '待探索'),
  solved: say('Solved', '已解决'),
  pruned: say('Pruned', '已剪枝'),
  dormant: say('Dormant', '休眠'),
  illegal: say('Illegal', '不合规则'),
  duplicate: say('Duplicate', '重复'),
};

export const KIND_NAMES: Record<ThoughtKind, Phrase> = {
  problem: say('Problem', '题目'),
  step: say('Step', '步骤'),
  answer: say('Answer', '答案'),
  tally: say('Tally', '计票'),
  merge: say('Merge', '合并'),
  refine: say('Refinement', '改进'),
  thought: say('Thought', '思考'),
  action: say('Action', '行动'),
  observation: say('Observation', '观察'),
  attempt: say('Attempt', '尝试'),
  message: say('Message', '消息'),
  critique: say('Criticism', '反思'),
  revision: say('Revision', '修正'),
};

export const SPEAKER_NAMES: Record<SpeakerRole, Phrase> = {
  system: say('System', '系统'),
  user: say('User', '用户'),
  assistant: say('Agent', '智能体'),
  tool: say('Tool', '工具'),
};

/** A thought's kind or its speaker, and the name of its agent or tool: "Action · search". */
export function headingOf({ kind, speaker, tool }: Birth): Phrase {
  const isSaid = speaker && (kind === 'message' || kind === 'step' || kind === 'problem');
  const { en, zh = en } = isSaid ? SPEAKER_NAMES[speaker.role] : KIND_NAMES[kind];
  const names = [...new Set([speaker?.name, tool?.name])].filter(Boolean);
  return say([en, ...names].join(' · '), [zh, ...names].join(' · '));
}

/** What a legend calls the things that are neither a status nor a kind. */
export const LEGEND_NAMES = {
  score: say('Score', '分数'),
  winning: say('Winning path', '获胜路径'),
  backtrack: say('Backtrack', '回溯'),
  ref: say('Draws on', '参考'),
  user: say('Edited by a person', '人工修改'),
} satisfies Record<string, Phrase>;

/** The first is what a CSV of ours calls the ids of the file that it was made from. */
const ID_FACTS = [/^source_?id$/, /^id$/];

/** The id that an imported file gave the thought. Importers keep it among its facts. */
export function ownIdOf({ facts = [] }: Birth): string | undefined {
  const [fact] = ID_FACTS.flatMap((name) => facts.filter(({ label }) => name.test(label.en)));
  return fact?.value.trim();
}

/** How a person knows a thought: "#12", by its file's id if it has one. */
export function tagOf(thought: Birth): string {
  return `#${ownIdOf(thought) ?? thought.id}`;
}
