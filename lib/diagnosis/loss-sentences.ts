import { counted, formatScore, say, scoreOf, type Phrase, type Thought } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';

export const WAS_SOLVED = say(
  'It was not lost: the run is solved.',
  '没有丢失：这次运行已经解出。',
);
export const GOOD = say('It was not lost: its answer is good.', '没有丢失：答案是好的。');
export const UNSOLVABLE = say(
  'This problem has no solution, so there was nothing to lose.',
  '这道题本来就无解，谈不上丢失。',
);
export const UNCHECKED = say(
  'Nothing can check this answer; label it bad, and the thoughts that were good, to see where it went wrong.',
  '这个答案无法自动检查；把它标为“坏”、把好的想法标为“好”，就能看到错在哪里。',
);
export const UNDECIDED = say(
  'The checker cannot tell whether this answer is right; label it good or bad to settle it.',
  '无法判断这个答案是否正确；把它标为“好”或“坏”即可确定。',
);
export const VIABILITY_UNKNOWN = say(
  'Nothing says which of these thoughts were viable; label some good or bad to find out.',
  '无从知道哪些想法可行；请先把一些想法标为“好”或“坏”。',
);

export const NO_KEY = say(
  'It has no expected answer, so it neither succeeded nor failed. Its steps can still grade a judge.',
  '它没有预期答案，谈不上成败；它的步骤仍可用来给评判器打分。',
);
export const KEPT_UNKNOWN = say(
  'Whether what was kept could also have reached the answer is not known.',
  '被保留的想法是否也能到达答案，目前未知。',
);

export function neverFollowed(thoughts: number): Phrase {
  return say(
    `It cannot be told yet: ${counted(thoughts, 'thought was', 'thoughts were')} never followed, and may have led to the answer. Rollouts or labels would show whether the evaluator or the generator lost it.`,
    `暂时无法判断：有 ${thoughts} 个想法没有被继续，它们也许能通向答案。通过推演或标注，才能知道问题出在评估器还是生成器。`,
  );
}

/** An incorrect step is named, though it does not show that the line was lost there. */
export function wentWrongSomewhere(incorrect: Thought | undefined): Phrase {
  const lead = say(
    'It failed, but that does not show at which step. Rollouts or labels would.',
    '它失败了，但仅凭这一点看不出错在哪一步；推演或标注可以查明。',
  );
  if (!incorrect) return lead;
  return say(
    `${lead.en} Its first step known to be incorrect is ${name(incorrect)}.`,
    `${lead.zh}已知第一个不正确的步骤是${name(incorrect)}。`,
  );
}

export function allFollowed(from: Thought): Phrase {
  const start = from.id === 0 ? say('', '') : say(` from ${name(from)}`, `从${name(from)}出发`);
  return say(
    `Every line proposed${start.en} was followed, and none reached the answer. Which step first went wrong is not known.`,
    `${start.zh}提出的每条路线都已走过，没有一条到达答案。最先出错的是哪一步，目前未知。`,
  );
}

export function tiedUntried(thought: Thought, rival: Thought): Phrase {
  return say(
    `The viable ${name(thought)} at depth ${thought.depth} ranked level with ${name(rival)}, which came first and led to a wrong answer.`,
    `第 ${thought.depth} 层可行的${name(thought)}与${name(rival)}并列，后者顺序在前，却通向了错误的答案。`,
  );
}

export function name({ headline, text }: Thought): string {
  return `“${excerpt(headline ?? text, 60)}”`;
}

export function alive(open: number): Phrase {
  return say(
    `It is not lost yet: ${counted(open, 'line')} may still reach a solution.`,
    `还没有丢失：仍有 ${open} 条路线可能到达答案。`,
  );
}

interface Cut {
  thought: Thought;
  /** The kept thought with the lowest score. */
  lowest: Thought;
  viable: number;
  /** Whether the truth of all its rivals is known, so that the viable ones can be counted. */
  allKnown: boolean;
  /** An imported log's owner knows its scores on the log's own scale. */
  rawScale: boolean;
}

function figure(thought: Thought, rawScale: boolean): string {
  const raw = rawScale ? thought.judgement?.raw : undefined;
  return raw === undefined ? formatScore(scoreOf(thought)) : String(Number(raw.toPrecision(6)));
}

/** The canvas shows scores from 0 to 1, so other figures must say whose they are. */
function scaleOf(cut: Cut): Phrase {
  if (!cut.rawScale || cut.lowest.judgement?.raw === undefined) return say('', '');
  const [own, line] = [cut.thought, cut.lowest].map((it) => formatScore(scoreOf(it)));
  const [en, zh] = own === line ? [own, own] : [`${own} against ${line}`, `${own} 对 ${line}`];
  return say(
    ` on the log’s own scale (${en} on the canvas)`,
    `（按日志原有的分值，画布上是 ${zh}）`,
  );
}

function subject({ thought, viable, allKnown }: Cut): Phrase {
  const { depth } = thought;
  if (!allKnown) {
    return say(
      `A viable thought at depth ${depth}, ${name(thought)},`,
      `第 ${depth} 层可行的想法${name(thought)}`,
    );
  }
  return viable === 1
    ? say(
        `The only viable thought at depth ${depth}, ${name(thought)},`,
        `第 ${depth} 层唯一可行的想法${name(thought)}`,
      )
    : say(
        `The best of ${viable} viable thoughts at depth ${depth}, ${name(thought)},`,
        `第 ${depth} 层 ${viable} 个可行想法中分数最高的${name(thought)}`,
      );
}

export function belowTheCut(cut: Cut): Phrase {
  const { en, zh } = subject(cut);
  if (scoreOf(cut.thought) === null) {
    const line = figure(cut.lowest, false);
    return say(
      `${en} got no readable score, and so ranked below the cut of ${line}.`,
      `${zh}没有得到可解析的分数，因此排在分数线 ${line} 之后。`,
    );
  }
  const [score, line] = [cut.thought, cut.lowest].map((it) => figure(it, cut.rawScale));
  const scale = scaleOf(cut);
  return say(
    `${en} scored ${score} against a cut of ${line}${scale.en}.`,
    `${zh}只得了 ${score} 分，而分数线是 ${line}${scale.zh}。`,
  );
}

export function lostOnTie(cut: Cut, tied: number, places: number): Phrase {
  const { en, zh } = subject(cut);
  const contest = `${tied} thoughts tied for ${counted(places, 'place')}`;
  if (scoreOf(cut.thought) === null) {
    return say(
      `${en} lost on order: with no scores, ${contest}.`,
      `${zh}因顺序靠后而落选：没有分数，${tied} 个想法并列争夺 ${places} 个名额。`,
    );
  }
  const score = figure(cut.thought, cut.rawScale);
  const scale = scaleOf(cut);
  return say(
    `${en} scored ${score}${scale.en} and lost on order: ${contest}.`,
    `${zh}得了 ${score} 分${scale.zh}，却因顺序靠后而落选：${tied} 个想法同分，名额只有 ${places} 个。`,
  );
}

/** A log that draws its beam at random may keep a lower score. */
export function passedByLower(cut: Cut): Phrase {
  const { en, zh } = subject(cut);
  const [score, line] = [cut.thought, cut.lowest].map((it) => figure(it, cut.rawScale));
  const scale = scaleOf(cut);
  return say(
    `${en} scored ${score}, yet lost its place to a thought that scored ${line}${scale.en}.`,
    `${zh}得了 ${score} 分，名额却给了一个只得 ${line} 分的想法${scale.zh}。`,
  );
}

/** Only a solver can say that it was the last. */
function oneViable(isLast: boolean): Phrase {
  return isLast
    ? say('The last viable thought', '最后一个可行的想法')
    : say('A viable thought', '可行的想法');
}

export function belowThreshold(thought: Thought, threshold: number, isLast: boolean): Phrase {
  const { en, zh } = oneViable(isLast);
  const score = formatScore(scoreOf(thought));
  return say(
    `${en}, ${name(thought)} at depth ${thought.depth}, scored ${score} against a threshold of ${threshold}.`,
    `${zh}${name(thought)}（第 ${thought.depth} 层）只得了 ${score} 分，低于阈值 ${threshold}。`,
  );
}

export function left(thought: Thought, isLast: boolean): Phrase {
  const { en, zh } = oneViable(isLast);
  const score = formatScore(scoreOf(thought));
  return say(
    `${en}, ${name(thought)} at depth ${thought.depth} with score ${score}, was given up untried.`,
    `${zh}${name(thought)}（第 ${thought.depth} 层，${score} 分）还没尝试就被放弃了。`,
  );
}

export function neverTried(thought: Thought): Phrase {
  const score = formatScore(scoreOf(thought));
  return say(
    `The search settled on a wrong answer while ${name(thought)}, viable at depth ${thought.depth} with score ${score}, was still untried.`,
    `搜索选定了错误的答案，而可行的${name(thought)}（第 ${thought.depth} 层，${score} 分）还没有尝试。`,
  );
}

export function edited(thought: Thought): Phrase {
  return say(
    `A person’s edit pruned ${name(thought)}, the last viable line, at depth ${thought.depth}.`,
    `一次人为修改剪掉了最后一条可行路线：第 ${thought.depth} 层的${name(thought)}。`,
  );
}

export function displaced(thought: Thought): Phrase {
  return say(
    `The viable ${name(thought)} lost its place at depth ${thought.depth}, where a person had kept or re-scored a dead thought.`,
    `可行的${name(thought)}在第 ${thought.depth} 层失去了名额：有人保留或改评了一个走不通的想法。`,
  );
}

export function stopped(viable: number): Phrase {
  if (viable === 0) return say('A person stopped the run.', '运行被人停止。');
  return say(
    `A person stopped the run with ${counted(viable, 'viable thought')} still open.`,
    `运行被人停止，当时还有 ${viable} 个可行的想法没有尝试。`,
  );
}

export function logBreaksOff(viable: number): Phrase {
  return say(
    `The record ends with ${counted(viable, 'viable thought')} still open, and does not say why.`,
    `记录结束时还有 ${viable} 个可行的想法没有尝试，但没有说明原因。`,
  );
}

export function outOfBudget(thought: Thought, viable: number): Phrase {
  if (viable === 0)
    return say('The budget ran out before an answer.', '还没得到答案，预算就用完了。');
  return say(
    `The budget ran out with ${counted(viable, 'viable thought')} still open, led by ${name(thought)} at depth ${thought.depth}.`,
    `预算用完时还有 ${viable} 个可行的想法没有尝试，领先的是第 ${thought.depth} 层的${name(thought)}。`,
  );
}

export function outOfDepth(thought: Thought): Phrase {
  return say(
    `A limit ended the search at depth ${thought.depth}, where ${name(thought)} was still viable.`,
    `搜索在第 ${thought.depth} 层达到上限，而${name(thought)}仍然可行。`,
  );
}

interface Replies {
  thought: Thought;
  depth: number;
  parents: number;
  lines: number;
  junk: number;
  illegal: number;
}

function origin({ thought, parents }: Replies): Phrase {
  return parents === 1
    ? say(name(thought), name(thought))
    : say(`${parents} viable thoughts`, ` ${parents} 个可行的想法`);
}

export function noneViable(replies: Replies): Phrase {
  const { depth, lines, junk, illegal } = replies;
  const from = origin(replies);
  const steps = lines - junk;
  if (steps === 0) {
    return say(
      `Nothing was proposed from ${from.en} at depth ${depth}.`,
      `第 ${depth} 层没有从${from.zh}提出任何步骤。`,
    );
  }
  return say(
    `None of the ${steps} steps proposed from ${from.en} at depth ${depth} led on to a solution${illegal > 0 ? ` (${illegal} broke the rules)` : ''}.`,
    `第 ${depth} 层从${from.zh}提出的 ${steps} 个步骤都通不到答案${illegal > 0 ? `（其中 ${illegal} 个违反规则）` : ''}。`,
  );
}

export function wrongTurn(thought: Thought, isIllegal: boolean): Phrase {
  const flaw = isIllegal
    ? say('breaks the rules', '违反了规则')
    : thought.final
      ? say('is wrong', '是错的')
      : say('leads to no solution', '通不到答案');
  return say(
    `The one thought proposed at depth ${thought.depth}, ${name(thought)}, ${flaw.en}.`,
    `第 ${thought.depth} 层提出的唯一想法${name(thought)}${flaw.zh}。`,
  );
}

export function unreadable(replies: Replies): Phrase {
  const { depth, lines, junk } = replies;
  const from = origin(replies);
  return say(
    `No viable step was proposed from ${from.en} at depth ${depth}, where ${junk} of ${counted(lines, 'line')} could not be read as steps.`,
    `第 ${depth} 层没有从${from.zh}提出可行的步骤：${lines} 行中有 ${junk} 行无法解析为步骤。`,
  );
}
