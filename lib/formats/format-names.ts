import { say, type Phrase } from '@/lib/core';

/** Apart from the importers, so that a page can name a format without loading its reader. */
const NAMES = new Map([
  ['tot-bfs', say('Tree of Thoughts, breadth first', '思维树，广度优先')],
  ['tot-sampling', say('Tree of Thoughts, sampling', '思维树，直接采样')],
  ['tot-crosswords', say('Tree of Thoughts, crosswords', '思维树，填字游戏')],
  ['graph-of-thoughts', say('Graph of Thoughts', '思维图')],
  ['tree-log', say('LLM Reasoners TreeLog', 'LLM Reasoners 的 TreeLog')],
  ['nested-tree', say('A nested tree', '嵌套的树')],
  ['plain-tree', say('A plain list', '普通列表')],
  ['samples', say('Sampled solutions', '采样的解答')],
  ['labelled-steps', say('Labelled steps', '已标注的步骤')],
  ['thinking', say('A model’s thinking', '模型的思考记录')],
  ['otlp', say('OpenTelemetry spans', 'OpenTelemetry 跨度')],
  ['prm800k', { en: 'PRM800K' }],
  ['messages', say('Chat messages', '对话消息')],
  ['claude-code', { en: 'Claude Code' }],
  ['inspect', { en: 'Inspect' }],
  ['react-transcript', say('A ReAct transcript', 'ReAct 记录')],
]);

export function formatName(format: string): Phrase {
  return NAMES.get(format) ?? { en: format };
}
