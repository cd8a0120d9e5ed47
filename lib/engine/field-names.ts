import type { z } from 'zod';
import {
  budgetSchema,
  commonOptionsSchema,
  inLanguage,
  practiceSchema,
  say,
  type FieldMeta,
  type Phrase,
} from '@/lib/core';
import { CATALOGUE } from './catalogue';

/** The fields that no schema gives a label. */
const FIELDS = {
  task: say('Task', '任务'),
  input: say('Problem', '题目'),
  problem: say('Problem', '题目'),
  problems: say('Problems', '题目'),
  name: say('Name', '名称'),
  strategy: say('Strategy', '策略'),
  options: say('Options', '选项'),
  model: say('Model', '模型'),
  provider: say('Provider', '提供方'),
  proposer: say('Proposer', '提议器'),
  evaluator: say('Evaluator', '评估器'),
  backtracker: say('Backtracker', '回溯器'),
  critic: say('Critic', '批评者'),
  prompt: say('Prompt', '提示词'),
  prompts: say('Prompts', '提示词'),
  temperature: say('Temperature', '温度'),
  maxTokens: say('Longest reply', '回复长度上限'),
  budget: say('Budget', '预算'),
  practice: say('Practice model', '练习模型'),
  language: say('Language of the prompts', '提示词语言'),
  concurrency: say('Calls at once', '并发数'),
  seed: say('Seed', '随机种子'),
  stages: say('Stages', '阶段'),
  checker: say('Checker', '检验'),
  node: say('Thought', '想法'),
  score: say('Score', '分数'),
  text: say('Text', '文本'),
  at: say('Moment', '时刻'),
  batch: say('Batch', '批次'),
  scope: say('Scope', '范围'),
  format: say('Format', '格式'),
  body: say('What was sent', '发送的内容'),
};

/** The values of the options that offer a choice. */
const CHOICES = new Map(
  Object.entries({
    'finish.model': say('By the model', '由模型走'),
    'finish.rule': say('By the rules', '按规则判定'),
    'ties.order': say('Go by order', '按顺序取舍'),
    'scoring.steps': say('Each step', '每一步'),
    'scoring.whole': say('The whole sample', '整个样本'),
    'combine.min': say('Lowest step', '最低一步'),
    'combine.last': say('Last step', '最后一步'),
    'combine.product': say('Product', '乘积'),
    'combine.mean': say('Mean', '平均'),
    'pick.best': say('Highest score', '最高分'),
    'pick.weighted': say('Weighted vote', '加权投票'),
    'ties.keep-all': say('Keep them all', '全部保留'),
    'ties.vote': say('The model votes', '请模型投票'),
    'calling.text': say('In lines of text', '写成文本'),
    'calling.functions': say('By function calling', '函数调用'),
    'encyclopedia.auto': say('Automatic', '自动'),
    'encyclopedia.wikipedia': say('Wikipedia', '维基百科'),
    'encyclopedia.samples': say('Sample articles', '示例条目'),
    'encyclopedia.none': say('None', '不使用'),
    'check.task': say('The task’s checker', '任务自带的检验'),
    'check.model': say('A model judge', '由模型评判'),
    'language.en': { en: 'English' },
    'language.zh': { en: '中文' },
  }),
);

/** A part of a path that the part after it makes plain, and one that adds nothing. */
const SILENT = /^(?:spec|options|budget)\.|\.kind$/g;

let labels: Map<string, Phrase> | undefined;

function labelOf(name: string): Phrase | undefined {
  if (!labels) {
    const { strategies, proposers, evaluators } = CATALOGUE;
    const own = [...strategies, ...proposers, ...evaluators].map(({ options }) => options);
    const labelled = [...own, commonOptionsSchema, practiceSchema, budgetSchema]
      .flatMap(({ shape }) => Object.entries<z.ZodType>(shape))
      .flatMap(([key, schema]): [string, Phrase][] => {
        const label = (schema.meta() as FieldMeta | undefined)?.label;
        return label ? [[key, label]] : [];
      });
    labels = new Map([...labelled, ...Object.entries(FIELDS)]);
  }
  return labels.get(name);
}

/**
 * What a form calls the field at a path: "budget.cost" is "Spending cap". A name from a person's
 * own file stays as they wrote it, and items count from 1. Undefined if it is no path.
 */
export function fieldName(path: string): Phrase | undefined {
  const parts = path.replace(SILENT, '').split('.');
  const isIndex = (part: string): boolean => /^\d+$/.test(part);
  if (!labelOf(parts[0]) && !parts.slice(1).some(isIndex)) return undefined;
  const names = parts.map((part): Phrase => {
    if (isIndex(part)) return say(`item ${Number(part) + 1}`, `第 ${Number(part) + 1} 项`);
    return labelOf(part) ?? { en: `“${part}”` };
  });
  return say(
    names.map(({ en }) => en).join(' › '),
    names.map((name) => inLanguage(name, 'zh')).join(' › '),
  );
}

/** What a form calls a value of the field at a path, if it is one of a list. */
export function choiceName(path: string, value: string): Phrase | undefined {
  const field = path.replace(SILENT, '').split('.').at(-1) ?? '';
  const { tasks, strategies, proposers, evaluators } = CATALOGUE;
  // A sentence about a method may name the task that it does not suit.
  const tables = new Map<string, readonly { id: string; title: Phrase }[]>([
    ['task', tasks],
    ['strategy', [...strategies, ...tasks]],
    ['proposer', [...proposers, ...tasks]],
    ['evaluator', [...evaluators, ...tasks]],
  ]);
  return (
    tables.get(field)?.find(({ id }) => id === value)?.title ?? CHOICES.get(`${field}.${value}`)
  );
}
