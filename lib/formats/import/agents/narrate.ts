import { clip, say, type Draft, type Phrase } from '@/lib/core';

/** The sentence that the timeline shows for a step of an agent. */
export function narrateAgentStep({ kind, speaker, tool, error }: Draft): Phrase {
  const name = speaker?.name && clip(speaker.name, 60);
  const [who, whoZh] = name ? [name, `${name} `] : ['The agent', '智能体'];
  const used = tool && clip(tool.name, 60);
  if (kind === 'observation') {
    const [it, itZh] = used ? [used, `${used} `] : ['A tool', '工具'];
    return error
      ? say(`${it} fails.`, `${itZh}出错了。`)
      : say(`${it} answers.`, `${itZh}返回了结果。`);
  }
  if (error) return say('The call to the model fails.', '对模型的调用失败了。');
  if (kind === 'action') return say(`${who} calls ${used}.`, `${whoZh}调用 ${used}。`);
  if (kind === 'thought') return say(`${who} thinks.`, `${whoZh}在思考。`);
  if (speaker?.role === 'system')
    return say('The agent is given instructions.', '智能体收到指令。');
  if (speaker?.role === 'user') return say('The user writes.', '用户发来消息。');
  return say(`${who} replies.`, `${whoZh}作出回复。`);
}
