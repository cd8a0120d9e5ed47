import { clip, say, type Phrase } from '@/lib/core';
import { NO_MEMORY, type Trouble } from './worker/protocol';

/** Why a worker ended without a report. A system that runs out of memory sends SIGKILL. */
export function causeOfDeath(ending: string, stderr: string): Trouble {
  const lines = stderr.split('\n').filter((line) => line.length < 300);
  const short = lines.findLast((line) => NO_MEMORY.test(line) && !/^\s+at /.test(line));
  const said = short ?? lines.find((line) => /error|assert|fail/i.test(line));
  const detail = [`it ended with ${ending}`, said?.trim()].filter(Boolean).join(': ');
  return { trouble: short || ending === 'SIGKILL' ? 'memory' : 'other', detail };
}

/** What went wrong in the worker, and what to do about it. */
export function explainWorkerError(report: Trouble, title: string): Phrase {
  if (report.trouble === 'too-long') {
    const { tokens, most } = report;
    return say(
      `A prompt of ${tokens} tokens overflows the context of ${title}, which holds ${most}. Fork with a shorter prompt, or raise THOUGHTSCOPE_LOCAL_CONTEXT.`,
      `提示词有 ${tokens} 个词元，超出了 ${title} 的上下文（${most}）。请创建分叉并缩短提示词，或调高 THOUGHTSCOPE_LOCAL_CONTEXT。`,
    );
  }
  const why = clip(report.detail, 240);
  return {
    runtime: say(
      `The local runtime would not start on this machine (${why}). A server such as llama.cpp or Ollama may.`,
      `本地运行库无法在本机启动（${why}）。可以试试 llama.cpp 或 Ollama 等服务器。`,
    ),
    memory: say(
      `There seems to be too little memory for ${title} (${why}). Close other programs, lower THOUGHTSCOPE_LOCAL_CONTEXT, or choose a smaller model.`,
      `运行 ${title} 的内存似乎不足（${why}）。请关闭其他程序，调低 THOUGHTSCOPE_LOCAL_CONTEXT，或选择更小的模型。`,
    ),
    damaged: say(
      `The file of ${title} is damaged, or of a kind that the runtime does not know (${why}). Get it again, or choose another.`,
      `${title} 的文件已损坏，或运行库不支持这种模型（${why}）。请重新获取，或选择其他模型。`,
    ),
    template: say(
      `The chat template of ${title} refused the conversation (${why}).`,
      `${title} 的对话模板不接受这段对话（${why}）。`,
    ),
    'no-tools': say(
      `${title} was not trained to call functions: its chat template has no place for tools. Fork with actions written as text, or with another model.`,
      `${title} 没有受过函数调用的训练：它的对话模板不支持工具。请创建分叉，改用文本形式的行动，或换一个模型。`,
    ),
    other: say(`${title} failed (${why}). Try again.`, `${title} 出错了（${why}）。请重试。`),
  }[report.trouble];
}
