import { PRACTICE_MODEL, say, type Phrase, type Run } from '@/lib/core';

export function forkedForEdit(at: number, parent: Run | null, { model }: Run): Phrase {
  const [en, zh] =
    model === PRACTICE_MODEL ? ['the practice model', '练习模型'] : [model, ` ${model}`];
  if (parent?.mode === 'imported') {
    return say(
      `An imported run never changes, so your edit went to a fork of it, on ${en}.`,
      `导入的运行不可修改，所以你的修改进入了它的一个分叉，改用${zh}。`,
    );
  }
  if (parent?.mode === 'driven' && parent.model !== model) {
    return say(
      `Your edit went to a fork on ${en}. The original is kept.`,
      `你的修改进入了一个改用${zh}的分叉。原来的运行仍然保留。`,
    );
  }
  return say(
    `The past never changes, so your edit went to a fork from event ${at}. The original is kept.`,
    `过去不会改变，所以你的修改进入了从事件 ${at} 开始的分叉。原来的运行仍然保留。`,
  );
}

export function forked(at: number): Phrase {
  return say(
    `This is a new fork from event ${at}. The original is kept.`,
    `这是从事件 ${at} 开始的新分叉。原来的运行仍然保留。`,
  );
}

/** What a link names that the run does not have, if anything. */
export function missingFromLink(
  at: number,
  events: number,
  node: number,
  thoughts: number,
): Phrase | null {
  if (at > events) {
    return say(
      `The link names event ${at}, but this run has only ${events}. This is its latest moment.`,
      `链接指向事件 ${at}，但这次运行只有 ${events} 个事件。现在显示的是最新时刻。`,
    );
  }
  if (node < thoughts) return null;
  return say(
    `The link names thought ${node}, but this run's ids go from 0 to ${thoughts - 1}.`,
    `链接指向想法 ${node}，但这次运行的编号范围是 0 到 ${thoughts - 1}。`,
  );
}
