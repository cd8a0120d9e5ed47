import { hedgeBefore } from '@/lib/answers';
import {
  checking,
  draftAnswer,
  inLanguage,
  joinPhrases,
  say,
  type ActionOf,
  type Context,
  type Draft,
  type Language,
  type Performer,
  type Phrase,
  type Problem,
  type Step,
  type Thought,
  type Tree,
} from '@/lib/core';
import { finalAnswer, replyBody, withoutSignOff, type Excerpt } from '@/lib/reasoning';
import { quoted } from '../steps';
import { expandVia } from './prompting';

const FENCE = '```';
const TRAILING_LABEL =
  /(?:(?:so|therefore|thus),? )?(?:the )?(?:final )?answer\b[^\n]{0,8}$|(?:所以|因此)?(?:最终)?答案[^\n]{0,5}$/i;
const LABELLED = /^\W{0,4}(?:final answer|answer|(?:最终)?答案)/i;
const NO_ANSWER = say('No answer could be read in the reply.', '回复中读不出答案。');

export function labelled(answer: string, language: Language): string {
  const gap = answer.includes('\n') ? '\n' : '';
  return inLanguage(say(`Answer:${gap || ' '}${answer}`, `答案：${gap}${answer}`), language);
}

/** A reply's labelled answer, and the working before it. Code keeps every character. */
export function splitAnswer(
  reply: string,
  problem: Problem,
): { working: string; answer?: Excerpt } {
  const raw = withoutSignOff(reply);
  const answer = problem.answerFormat.includes(FENCE) ? codePart(raw) : finalAnswer(raw);
  if (!answer) return { working: raw };
  // "I don't think the answer is 3" does not answer 3, so the checker is given all of it.
  const hedge = problem.sameAnswer && hedgeBefore(raw, answer.span[0]);
  if (hedge !== undefined) {
    const span: Excerpt['span'] = [hedge, answer.span[1]];
    return { working: raw.slice(0, hedge), answer: { text: raw.slice(...span), span } };
  }
  return { working: raw.slice(0, answer.span[0]).trimEnd().replace(TRAILING_LABEL, ''), answer };
}

/** From the first fence on, or else from the label. Bare code is the whole reply. */
function codePart(raw: string): Excerpt {
  const [start, end] = replyBody(raw).span;
  const fence = raw.indexOf(FENCE, start);
  const from = fence >= 0 ? fence : (finalAnswer(raw)?.span[0] ?? start);
  return { text: raw.slice(from, end), span: [from, end] };
}

/**
 * A checked answer, with no ruling: a wrong one still ends its line, votes and can be edited.
 * Where talk surrounds it, `stated` says which line is the answer itself.
 */
export async function answerDraft(
  context: Context,
  given: string,
  stated: 'first' | 'last' = 'first',
): Promise<Draft> {
  const { problem, services, spec } = context;
  const text = withoutSignOff(given).trim();
  if (text === '') {
    const shown = inLanguage(say('(no answer)', '（没有答案）'), spec.language);
    return { kind: 'answer', text: shown, final: { answer: '', right: false }, remark: NO_ANSWER };
  }
  // A problem that compares free text finds the answer in it, and reads the rest for second thoughts.
  const readsTalk = problem.sameAnswer !== undefined;
  const marked = readsTalk && stated === 'first' && !LABELLED.test(text);
  const asked = marked ? labelled(text, 'en') : text;
  let verdict = await checking(context, () => problem.check(asked, services));
  const lines = readsTalk || problem.answerFormat.includes(FENCE) ? [text] : text.split('\n');
  // A key must not choose how a reply is read, since the reading is what votes.
  if (verdict.right === false && lines.length > 1 && !problem.checksByKey) {
    const alone = await problem.check(lines[stated === 'first' ? 0 : lines.length - 1], services);
    if (alone.right) verdict = alone;
  }
  const draft = draftAnswer(labelled(verdict.answer || text, spec.language), verdict, false);
  return { ...draft, meaning: verdict.meaning };
}

export function withFlag(draft: Draft, flag: Phrase | undefined): Draft {
  if (!flag) return draft;
  return { ...draft, remark: draft.remark ? joinPhrases(draft.remark, flag) : flag };
}

/** An answer that a person adds. Checking may be slow, so that is a step of its own. */
export function claimIn(text: string, problem: Problem): Draft | undefined {
  const { answer } = splitAnswer(text, problem);
  const stated = text.includes(FENCE) || LABELLED.test(text);
  return answer && stated ? { kind: 'thought', text, meta: { claim: answer.text } } : undefined;
}

export function isClaim(thought: Thought): boolean {
  return thought.meta?.claim !== undefined;
}

export function claimStep(tree: Tree, claim: Thought, line: string): Step {
  const name = quoted(claim);
  const why = say(`Check the answer that you added, ${name}.`, `检验你添加的答案${name}。`);
  return { line, why, focus: claim.id, actions: [expandVia(tree, 'claim', claim)] };
}

export const checkClaim: Performer = async (context, action) => {
  const { meta } = context.tree.thoughts[(action as ActionOf<'expand'>).node];
  return { type: 'expand', drafts: [await answerDraft(context, String(meta?.claim))] };
};
