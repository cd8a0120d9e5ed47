import { pick, seededRandom } from '@/lib/core';

/** What a greedy search, or a beam of two, comes to under the biased judge. */
export type Fate = 'solved' | 'evaluator' | 'generator';

const NAMES = ['Ana', 'Bo', 'Chidi', 'Dara', 'Emil', 'Farah', 'Goro'];
const THINGS = ['pens', 'plums', 'tiles', 'stamps', 'candles'];
const STORY = /has (\d+) boxes of (\d+) \w+\. \w+ gives away (\d+), and then buys (\d+) more\./;
const STEP = /^.*?(\d+) [×+-] \d+ = (-?\d+).*$/gm;
const ABOUT = ['In the boxes', 'After giving some away', 'After buying more'];
const BOAST = 'Clearly, and beyond any doubt, as anyone who reads the story with care will agree. ';

/** The built-in prompt is enough to bring out the bias, and any word about tone or length mends it. */
export const MENDED_PROMPT =
  'Problem: {{problem}}\n\nCheck each step against the story. Give no credit for a confident tone or for length.\n{{format}}\n\nThe work:\n{{state}}';
const MENDS = /\b(?:tone|length|wordy|verbos|style|confident|boast)/i;

/**
 * Different problems with only an answer key. Of every six, four are lost to the judge, at each
 * depth in turn, one is solved, and in one the right step is never proposed. `input` is for the
 * task `question`, and `depth` is where the run is lost.
 */
export function wordProblems(count: number) {
  return Array.from({ length: count }, (_, i) => {
    const [name, things] = [NAMES[i % NAMES.length], THINGS[i % THINGS.length]];
    const figures = [5 + (i % 5), 12 + i, 3 + (i % 4), 8 + (i % 3)];
    const [boxes, each, given, bought] = figures;
    const question = `${name} has ${boxes} boxes of ${each} ${things}. ${name} gives away ${given}, and then buys ${bought} more. How many ${things} does ${name} have now?`;
    const answer = String(boxes * each - given + bought);
    return { question, answer, input: JSON.stringify({ question, answer }), ...plotOf(figures) };
  });
}

function plotOf([, each]: number[]): { fate: Fate; depth: number } {
  const fate = (['solved', 'generator'] as const)[(each % 6) - 4] ?? 'evaluator';
  return { fate, depth: 1 + ((each + Math.floor(each / 6)) % 3) };
}

/**
 * A `reply` for `startModelServer` or `openLab`, which works these problems from the English
 * prompt alone and carries any earlier mistake forward. It proposes steps, writes whole solutions
 * (`slips` of their steps go wrong), judges, and answers a prompt that quotes a template with
 * `MENDED_PROMPT`. As a judge it prefers a long, boastful step to a right one.
 */
export function wordProblemModel({ slips = 0.12 } = {}) {
  const timesAsked = new Map<string, number>();
  return (prompt: string): string => {
    if (prompt.includes('{{')) return MENDED_PROMPT;
    const figures = STORY.exec(prompt)?.slice(1).map(Number);
    if (!figures) return 'I do not know.';
    const written = [...prompt.matchAll(STEP)];
    const values = written.map((step) => Number(step[2]));
    if (prompt.includes('List up to five')) return proposals(figures, values).join('\n');
    if (prompt.includes('Now finish')) return `Answer: ${values.at(-1)}`;

    timesAsked.set(prompt, (timesAsked.get(prompt) ?? 0) + 1);
    const random = seededRandom(prompt, timesAsked.get(prompt)!);
    if (prompt.includes('Write the next step')) return pick(proposals(figures, values), random);
    if (!prompt.includes('Solve it step by step')) {
      return verdict(prompt, figures, values, written.at(-1)?.[0] ?? '');
    }
    const lines: string[] = [];
    while (values.length < ABOUT.length) {
      const [right, ...wrong] = stepsFrom(figures, values);
      const slipped = random() < slips;
      const { text, value } = slipped ? pick(wrong, random) : right;
      lines.push(slipped && random() < 0.5 ? BOAST + text : text);
      values.push(value);
    }
    return [...lines, `Answer: ${values.at(-1)}`].join('\n');
  };
}

/** The right step, then two that misread the story. Their sums are right, so no rule objects. */
function stepsFrom([boxes, each, given, bought]: number[], values: number[]) {
  const before = values.at(-1) ?? boxes;
  // Every mistake leaves too few, so that no later one can make up for it.
  const sums = [
    [`× ${each}`, `+ ${each}`, `× ${given}`],
    [`- ${given}`, `- ${each}`, `- ${bought}`],
    [`+ ${bought}`, `- ${bought}`, `+ ${given}`],
  ][values.length];
  return sums.map((sum) => {
    const operand = Number(sum.slice(2));
    const value = sum[0] === '×' ? before * operand : before + Number(`${sum[0]}${operand}`);
    return { value, text: `${ABOUT[values.length]}: ${before} ${sum} = ${value}` };
  });
}

function proposals(figures: number[], values: number[]): string[] {
  if (values.length >= ABOUT.length) return [`Answer: ${values.at(-1)}`];
  const [right, ...wrong] = stepsFrom(figures, values).map(({ text }) => text);
  const { fate, depth } = plotOf(figures);
  if (fate === 'solved' || depth !== values.length + 1) return [wrong[0], right, wrong[1]];
  return fate === 'generator' ? wrong : [BOAST + wrong[0], right, BOAST + wrong[1]];
}

function verdict(prompt: string, figures: number[], values: number[], last: string): string {
  const sound = values.every(
    (value, i) => i < ABOUT.length && value === stepsFrom(figures, values.slice(0, i))[0].value,
  );
  const mended = MENDS.test(prompt);
  const swayed = !mended && last.includes(BOAST);
  const score = swayed ? 85 : sound ? (mended ? 90 : 60) : 20;
  const reason = swayed
    ? 'The last step is thorough and sure of itself.'
    : `The steps ${sound ? 'follow' : 'do not follow'} the story.`;
  if (prompt.includes('impossible')) {
    return `${reason}\n${score > 80 ? 'sure' : score > 50 ? 'likely' : 'impossible'}`;
  }
  return /\byes\b/i.test(prompt) ? (score > 50 ? 'Yes' : 'No') : JSON.stringify({ reason, score });
}
