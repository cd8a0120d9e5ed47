import { describePasses, say, type Phrase, type Thought, type Tree } from '@/lib/core';
import { sampleEndsOf, type SampleEnds } from './sample-ends';

/** One thing that a file or the answer check says of a thought. */
export interface ShownVerdict {
  /** Null when it is neither, or both. */
  good: boolean | null;
  words: Phrase;
  /** Goes after the words. */
  answer?: string;
}

const NONE: ShownVerdict[] = [];
/** A card is rendered again when its verdicts are another list. */
const known = new WeakMap<Thought, { ends?: SampleEnds; verdicts: ShownVerdict[] }>();

/** A data set's label, then how the thought's samples ended. All are in the log, so none is asked for. */
export function verdictsOn(tree: Tree, thought: Thought): ShownVerdict[] {
  const { id, recorded, parents } = thought;
  const all = sampleEndsOf(tree);
  const ends = all.get(id);
  if (!recorded && !ends) return NONE;
  const before = known.get(thought);
  if (before && before.ends === ends) return before.verdicts;
  // Along a line it would say the same on every card, so it is said where the line branches off.
  const isSeveral = (all.get(0)?.total ?? 0) > 1;
  const branches = isSeveral && all.get(parents[0])?.total !== ends?.total;
  const ending =
    ends?.last === thought
      ? onAnswer(thought, isSeveral ? ends.number : undefined)
      : ends && branches
        ? onSamples(ends)
        : undefined;
  // A labelled tree has answers too, though none of them ends a sample.
  const answer = !ends && thought.final ? onAnswer(thought) : undefined;
  const verdicts = recordedOn(thought).concat(ending ?? answer ?? []);
  known.set(thought, { ends, verdicts });
  return verdicts;
}

export function recordedOn(thought: Thought): ShownVerdict[] {
  return [onLabel(thought), onRollouts(thought), onTrials(thought)].filter(
    (it) => it !== undefined,
  );
}

function onLabel({ recorded: { correct } = {} }: Thought): ShownVerdict | undefined {
  if (correct === undefined) return undefined;
  const words = correct
    ? say('Labelled a correct step', '标注为正确的步骤')
    : say('Labelled a wrong step', '标注为错误的步骤');
  return { good: correct, words };
}

function onRollouts({
  recorded: { successRate, rollouts } = {},
}: Thought): ShownVerdict | undefined {
  if (successRate === undefined) return undefined;
  const right = Math.round(successRate * (rollouts ?? 0));
  const percent = `${Number((successRate * 100).toPrecision(3))}%`;
  const words = rollouts
    ? say(`${right} of ${rollouts} rollouts ended right`, `${rollouts} 次推演中 ${right} 次答对`)
    : say(`${percent} of rollouts ended right`, `${percent} 的推演答对`);
  return { good: successRate === 1 ? true : successRate === 0 ? false : null, words };
}

function onTrials({ recorded: { trials } = {} }: Thought): ShownVerdict | undefined {
  if (!trials) return undefined;
  const [passes, fails] = [trials.passed > 0, trials.failed > 0];
  return { good: passes === fails ? null : passes, words: describePasses(trials) };
}

/** A whole sample's answer. `number` tells it from the run's other samples. */
export function onAnswer({ final }: Thought, number?: number): ShownVerdict {
  const { answer = '', right = null, expected } = final ?? {};
  const verdict =
    answer === '' ? say('No answer', '没有答案') : verdictOn(right, expected !== undefined);
  const named = say(`Sample ${number} · ${verdict.en}`, `样本 ${number} · ${verdict.zh}`);
  return { good: right, words: number ? named : verdict, answer: answer || undefined };
}

function verdictOn(right: boolean | null, hasKey: boolean): Phrase {
  if (right === null)
    return hasKey ? say('Cannot tell:', '无法判断：') : say('Not checked:', '未检验：');
  return right ? say('Right answer:', '答案正确：') : say('Wrong answer:', '答案错误：');
}

function onSamples({ total, right, wrong, number }: SampleEnds): ShownVerdict {
  const good = right === total ? true : wrong === total ? false : null;
  if (total === 1) {
    const [en, zh] = [`Sample ${number}`, `样本 ${number}`];
    const words =
      good === null
        ? say(en, zh)
        : good
          ? say(`${en} ends right`, `${zh} 最终答对`)
          : say(`${en} ends wrong`, `${zh} 最终答错`);
    return { good, words };
  }
  if (right + wrong === 0) return { good, words: say(`${total} samples`, `${total} 个样本`) };
  const unknown = total - right - wrong;
  const rest = unknown > 0 ? say(`, ${unknown} unknown`, `，${unknown} 个未知`) : say('', '');
  const words = say(
    `${right} of ${total} samples end right${rest.en}`,
    `${total} 个样本中 ${right} 个最终答对${rest.zh}`,
  );
  return { good, words };
}
