import { formatCount, joinPhrases, say, type Phrase, type Thought } from '@/lib/core';
import { asFormula, excerpt } from '@/lib/core/markup';
import type { TraceMeasures } from './measure';
import type { TraceVerdict } from './summary';
import type { Trace } from './trace';

interface Facts {
  verdict: TraceVerdict;
  trace: Trace;
  measures: TraceMeasures;
  end?: Thought;
}

const SHOWN = {
  summary: say(
    'This is the provider’s summary, and not the thinking itself.',
    '这是提供方给出的摘要，并非思考原文。',
  ),
  part: say('The provider withheld part of the thinking.', '提供方隐藏了部分思考。'),
  hidden: say('The provider hides this model’s thinking.', '提供方隐藏了这个模型的思考。'),
  none: say(
    'No thinking was found in this text, so it is a plain chain.',
    '这段文本中没有发现思考，因此显示为一条普通的链。',
  ),
};

export function summarySentence(facts: Facts): Phrase {
  const { shown, tokens } = facts.end?.thinking ?? {};
  const spent = tokens ? formatCount(tokens) : undefined;
  const billed = say(`It counted ${spent} tokens of thinking.`, `它记录了 ${spent} 个思考词元。`);
  const caveats = shown ? [SHOWN[shown], ...(spent ? [billed] : [])] : [];
  if (facts.measures.sentences > 0 && shown !== 'none')
    return joinPhrases(storyOf(facts), ...caveats);
  if (facts.verdict === 'unfinished') return say('There is no thinking yet.', '还没有思考。');
  return joinPhrases(...(shown ? caveats : [SHOWN.none]), capital(endingOf(facts)));
}

function storyOf(facts: Facts): Phrase {
  const { verdict, trace, measures } = facts;
  const [ending, length] = [endingOf(facts), lengthOf(measures)];
  if (trace.firstRight !== null) return storyOfRight(facts, ending);
  const isKnownWrong = trace.answers.every(({ right }) => right === false);
  if (verdict === 'late' || verdict === 'missed' || (trace.answers.length > 0 && isKnownWrong)) {
    const joint = verdict === 'late' ? say('but', '但') : say('and', '');
    return say(
      `No sentence was found to put the right answer forward in ${length.en}, ${joint.en} ${ending.en}`,
      `在 ${length.zh}中，没有发现哪一句提出了正确答案，${joint.zh}${ending.zh}`,
    );
  }
  const [first, last] = [trace.answers[0], trace.answers.at(-1)];
  if (!last) {
    return say(
      `No candidate answer was found in ${length.en}, and ${ending.en}`,
      `在 ${length.zh}中没有发现候选答案，${ending.zh}`,
    );
  }
  const [place, answer] = [placeOf(trace, first.node), shown(first.answer)];
  return say(
    `The first candidate answer, ${answer}, came in ${place.en}, and ${ending.en}`,
    `第一个候选答案 ${answer} 出现在${place.zh}，${ending.zh}`,
  );
}

function storyOfRight({ verdict, trace, measures }: Facts, ending: Phrase): Phrase {
  const from = trace.answers.findIndex(({ node }) => node === trace.firstRight);
  const [place, after] = [placeOf(trace, trace.firstRight!), spentAfter(measures)];
  const answer = shown(trace.answers[from].answer);
  const wavered = trace.answers.slice(from).some(({ right }) => right === false);
  const endings: Partial<Record<TraceVerdict, Phrase>> = {
    kept: wavered
      ? say('the model wavered, but ended on it.', '模型有过动摇，但最终采用了它。')
      : say('the model kept it.', '模型坚持了这个答案。'),
    lost: trace.answers.at(-1)?.right
      ? say(
          `it was the last candidate, but the response dropped it: ${ending.en}`,
          `它也是最后一个候选答案，回复却没有采用：${ending.zh}`,
        )
      : say(`the model talked itself out of it: ${ending.en}`, `模型却把它推翻了：${ending.zh}`),
  };
  const close = endings[verdict] ?? ending;
  return say(
    `The right answer, ${answer}, first appeared in ${place.en}; ${after.en}, and ${close.en}`,
    `正确答案 ${answer} 最早出现在${place.zh}；${after.zh}，${close.zh}`,
  );
}

function endingOf({ verdict, end }: Facts): Phrase {
  const { answer = '', expected, right } = end?.final ?? {};
  const given = shown(answer);
  if (verdict === 'unfinished') return say('the thinking goes on.', '思考仍在继续。');
  if (verdict === 'unanswered') {
    return end?.thinking?.cutOff
      ? say('the text was cut off before a final answer.', '文本在给出最终答案之前被截断了。')
      : say('no final answer was found.', '没有找到最终答案。');
  }
  if (right) return say(`it ended on ${given}, which is right.`, `最终答案 ${given} 是对的。`);
  if (right === false) {
    const key = expected && shown(expected);
    return key
      ? say(`it ended on ${given}, not ${key}.`, `最终答案是 ${given}，而不是 ${key}。`)
      : say(`it ended on ${given}, which is wrong.`, `最终答案 ${given} 是错的。`);
  }
  return expected === undefined
    ? say(
        `it ended on ${given}, with no expected answer to check that against.`,
        `最终答案是 ${given}，但没有预期答案可供核对。`,
      )
    : say(
        `it ended on ${given}, which could not be compared with the expected ${shown(expected)}.`,
        `最终答案是 ${given}，无法与预期答案 ${shown(expected)} 比较。`,
      );
}

/** Tokens are counted for the whole thinking, so those of a part are in proportion to its length. */
function spentAfter({ afterRight, characters, tokens }: TraceMeasures): Phrase {
  if (!afterRight) return say('nothing came after it', '其后没有更多思考');
  const share = afterRight / characters;
  const percent = share < 0.01 ? '<1' : Math.min(99, Math.round(share * 100));
  const [part, whole] = [Math.round(share * (tokens ?? 0)), tokens ?? 0].map(formatCount);
  const amount = tokens
    ? say(`about ${part} of ${whole} tokens`, `${whole} 个词元中的约 ${part} 个`)
    : say(`${formatCount(afterRight)} characters`, `${formatCount(afterRight)} 个字符`);
  return say(
    `${percent}% of the thinking (${amount.en}) came after it`,
    `其后还有 ${percent}% 的思考（${amount.zh}）`,
  );
}

function lengthOf({ characters, tokens }: TraceMeasures): Phrase {
  const count = formatCount(tokens || characters);
  return tokens
    ? say(`${count} tokens of thinking`, `${count} 个词元的思考`)
    : say(`${count} characters of thinking`, `${count} 个字符的思考`);
}

function placeOf({ sentences }: Trace, node: number): Phrase {
  const at = formatCount(sentences.findIndex((it) => it.node === node) + 1);
  const total = formatCount(sentences.length);
  return say(`sentence ${at} of ${total}`, `第 ${at} 句（共 ${total} 句）`);
}

function shown(answer: string): string {
  const plain = excerpt(asFormula(answer), 40);
  const bare = plain.replace(/[.。]$/, '');
  return /\p{L}{2} \p{L}{2}/u.test(bare) ? `“${bare}”` : bare;
}

function capital({ en, zh }: Phrase): Phrase {
  return { en: en[0].toUpperCase() + en.slice(1), zh };
}
