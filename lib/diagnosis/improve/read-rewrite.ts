import { clip, LIMITS, say, type Phrase, type Sample } from '@/lib/core';
import { findField, isPleasantry, namesIn, replyBody, withoutSignOff } from '@/lib/reasoning';
import { wordsIn } from './diff';
import type { ImproveSetup } from './setup';

type Rules = Pick<NonNullable<ImproveSetup['prompt']>, 'variables' | 'showing'>;

/** With a `flaw`, `prompt` is what was written, and is never sent to a judge. */
export interface Rewrite {
  prompt: string;
  flaw?: Phrase;
}

/** A model is asked for a whole `prompt`, or for a little `advice` to go into the old one. */
export type RewriteKind = 'prompt' | 'advice';

const LONGEST_ADVICE = 1200;
const FEWEST_WORDS = 3;
const FRAME = ['problem', 'input', 'format', 'candidates'];
const LABEL =
  /^(?:[\s#*_>]*(?:(?:new|improved|revised|better|the) )*(?:prompt|advice|guidance|hint|提示词|建议)[*_]*[:：][*_]*|(?:(?:sure|okay|certainly)[!,.] )?here(?: is|'s|’s) [^\n{]*:)\s*/i;
const REFUSAL =
  /^(?:(?:i['’]m |i am )?sorry|i (?:cannot|can['’]t|am unable)|as an ai|抱歉|对不起)/i;
const VERDICT = /^(?:\{\s*"|\W*(?:score|verdict|answer|分数|结论|答案)\W*[:：])/i;

const UNREADABLE = say(
  'The reply holds neither a prompt nor advice for the judge.',
  '回复中既没有提示词，也没有给评判器的建议。',
);
const CUT_OFF = say(
  'The reply was cut off before the prompt’s end.',
  '提示词还没写完，回复就被截断了。',
);

/** A person's whole prompt is taken as typed. Text with no variable is advice. */
export function readTypedJudge(text: string, parent: string, rules: Rules): Rewrite {
  const whole = namesIn(text).length > 0 || withDoubleBraces(text, rules) !== text;
  return checked(whole ? text : withAdvice(parent, text), rules);
}

/** Takes a whole prompt where the reply has one, however it is wrapped, and otherwise advice. */
export function readRewrite(
  reply: Sample,
  asked: RewriteKind,
  parent: string,
  rules: Rules,
): Rewrite {
  const body = replyBody(reply.text).text;
  const { text: inner, marked, closed } = unwrapped(body);
  const text = withDoubleBraces(inner, rules);
  const names = namesIn(text);
  const framed = names.some((name) => asked === 'prompt' || FRAME.includes(name));
  if (text !== '' && (framed || (marked && asked === 'prompt'))) {
    if (reply.flag && !closed) return { prompt: text, flaw: CUT_OFF };
    const lostFormat = namesIn(parent).includes('format') && !names.includes('format');
    const rewrite = checked(text, rules);
    return lostFormat && !rewrite.flaw ? { prompt: `${text}\n\n{{format}}` } : rewrite;
  }
  const advice = adviceIn(text, reply.flag !== undefined);
  return advice ? checked(withAdvice(parent, advice), rules) : { prompt: body, flaw: UNREADABLE };
}

function unwrapped(body: string): { text: string; marked: boolean; closed: boolean } {
  // The last, since a reply may mention the tag, or quote the old prompt, before the new one.
  const tag = [...body.matchAll(/<prompt>((?:(?!<\/?prompt>)[^])*)(<\/prompt>)?/gi)];
  const tagged = tag.findLast((it) => it[2] && wordsIn(it[1]) > 1) ?? tag.at(-1);
  if (tagged) return { text: unfenced(tagged[1].trim()), marked: true, closed: !!tagged[2] };
  const field = findField(body, ['prompt', 'new_prompt', 'advice', 'guidance'])?.value;
  if (typeof field === 'string') return { text: field.trim(), marked: false, closed: true };
  const fences = [...body.matchAll(/^```\w*\n([^]*?)\n```/gm)].map(([, inside]) => inside.trim());
  const fenced = fences.findLast((inside) => namesIn(inside).length > 0);
  if (fenced) return { text: fenced, marked: false, closed: true };
  return { text: unfenced(withoutSignOff(body).replace(LABEL, '')), marked: false, closed: false };
}

function unfenced(text: string): string {
  return text.replace(/^```\w*\n([^]*)\n```$/, '$1').trim();
}

/** Models and people often write `{state}`, which nothing would fill. */
function withDoubleBraces(text: string, { variables }: Rules): string {
  return text.replace(/(?<![{\\\w])\{(\w+)\}(?!\})/g, (whole, name: string) =>
    variables.includes(name) ? `{${whole}}` : whole,
  );
}

/** Each sentence once, since a small model repeats itself, and none that was cut off. */
function adviceIn(text: string, cutOff: boolean): string | undefined {
  const lines = text.split('\n').filter((line) => line.trim() !== '' && !isPleasantry(line));
  const said = lines.join('\n').replace(/^["“]([^"“”]*)["”]$/, '$1');
  if (REFUSAL.test(said) || VERDICT.test(said)) return undefined;
  const sentences = said.slice(0, LONGEST_ADVICE).split(/(?<=[.!?]\s|[。！？\n])/);
  if (cutOff || said.length > LONGEST_ADVICE) {
    if (!/[.!?。！？]\s*$/.test(sentences.at(-1) ?? '')) sentences.pop();
  }
  const once = new Map(sentences.toReversed().map((it) => [it.trim(), it]));
  const advice = [...new Set(sentences.map((it) => once.get(it.trim())))].join('').trim();
  return wordsIn(advice) >= FEWEST_WORDS ? advice : undefined;
}

/** Advice goes before the paragraph that asks for the verdict, or else first. */
function withAdvice(template: string, advice: string): string {
  if (template.includes(advice)) return template;
  const paragraphs = template.split('\n\n');
  const place = paragraphs.findIndex((it) => namesIn(it).includes('format'));
  return paragraphs.toSpliced(Math.max(0, place), 0, advice).join('\n\n');
}

function checked(prompt: string, { variables, showing }: Rules): Rewrite {
  const flawed = (en: string, zh: string): Rewrite => ({ prompt, flaw: say(en, zh) });
  const listed = (names: string[]): string => names.map((name) => `{{${name}}}`).join(', ');
  const names = namesIn(prompt);
  const unknown = names.find((name) => !variables.includes(name));
  if (unknown !== undefined) {
    const [given, known] = [listed([clip(unknown, 60)]), listed(variables)];
    return flawed(
      `The variable ${given} is unknown. Choose from: ${known}.`,
      `没有变量 ${given}。可用：${known}。`,
    );
  }
  if (!names.some((name) => showing.includes(name))) {
    return flawed(
      `The judge would never see the thought. The prompt needs one of ${listed(showing)}.`,
      `评判器看不到要评判的想法。提示词需要包含 ${listed(showing)} 之一。`,
    );
  }
  const most = LIMITS.textLength;
  if (prompt.length <= most) return { prompt };
  return flawed(`It is longer than ${most} characters.`, `长度超过 ${most} 个字符。`);
}
