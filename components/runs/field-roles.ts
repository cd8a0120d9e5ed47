import { say, type Phrase } from '@/lib/core';
import type { AgentField } from '@/lib/formats/import/agents/row-fields';
import type { Field } from '@/lib/formats/import/solutions/field-map';
import type { FieldPaths } from './uploads';

export const FIELD_TITLES: Record<Field, Phrase> = {
  problem: say('Problem', '题目'),
  expected: say('Expected answer', '预期答案'),
  completions: say('Samples', '样本'),
  steps: say('Steps of one solution', '一份解答的步骤'),
  thinking: say('Thinking', '思考'),
  sentences: say('Sentences with their accuracy', '各句及其正确率'),
  tokens: say('Tokens of thinking', '思考的词元数'),
  finish: say('Why the model stopped', '模型停止的原因'),
  scores: say('Judge’s scores', '评判器的分数'),
  correct: say('Answer is right', '答案是否正确'),
  label: say('First wrong step, from 0', '首个错误步骤（从 0 数）'),
  label1: say('First wrong step, from 1', '首个错误步骤（从 1 数）'),
  labels: say('Label of each step', '每一步的标注'),
  answer: say('Sample’s own answer', '样本自己的答案'),
  choices: say('Choices', '选项'),
  id: say('Row’s id', '行的编号'),
  problemId: say('Problem’s id', '题目的编号'),
  model: say('Model', '模型'),
};

const AGENT_ROLES: Record<AgentField, Phrase> = {
  messages: say('An agent’s messages', '智能体的消息'),
  system: say('System prompt', '系统提示词'),
  reward: say('Reward', '奖励'),
  passed: say('It passed', '是否通过'),
  reason: say('Grader’s reason', '评分理由'),
  task: say('Task’s id', '任务的编号'),
  trial: say('Trial', '试次'),
  id: FIELD_TITLES.id,
  model: FIELD_TITLES.model,
  usage: say('Tokens used', '词元用量'),
  error: say('Error that ended it', '导致结束的错误'),
};

/** Beside thinking, what the model wrote is its response. An agent's rows have fields of their own. */
export function rolesFor(map: FieldPaths): Record<string, Phrase> {
  if (map.messages?.length) return AGENT_ROLES;
  const roles = { ...FIELD_TITLES, messages: AGENT_ROLES.messages };
  return map.thinking?.length ? { ...roles, completions: say('Response', '回复') } : roles;
}

/** A file has at most one of each group. */
const EITHER = [
  ['completions', 'steps'],
  ['thinking', 'steps'],
  ['label', 'label1', 'labels'],
];

export function roleOf(map: FieldPaths, path: string): string {
  return Object.keys(map).find((role) => map[role].includes(path)) ?? '';
}

/** Names every field, so that nothing is guessed any more. Samples may stand in several columns. */
export function withRole(map: FieldPaths, path: string, role: string): FieldPaths {
  // Choosing the messages, or taking them back, changes what the file is, so the rest is guessed anew.
  if (role === 'messages' && !map.messages?.length) return { messages: [path] };
  if (role !== 'messages' && map.messages?.join() === path) return { problem: [] };
  const fields = Object.keys(map.messages?.length ? AGENT_ROLES : FIELD_TITLES);
  const isWide = (map.completions?.length ?? 0) > 1;
  const adds = role === 'completions' || (isWide && ['scores', 'correct', 'answer'].includes(role));
  const rivals = EITHER.filter((group) => group.includes(role)).flat();
  const pathsOf = (field: string): string[] => {
    const others = (map[field] ?? []).filter((it) => it !== path);
    if (field === role) return adds ? [...others, path] : [path];
    return rivals.includes(field) ? [] : others;
  };
  return Object.fromEntries(fields.map((field) => [field, pathsOf(field)]));
}
