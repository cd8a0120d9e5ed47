import { z } from 'zod';
import { field, inLanguage, rule, say, type Phrase } from '@/lib/core';
import { literal, oneOf, workingThen } from '../prompts/grammar';
import { readVerdict } from '../replies/verdict';
import { samplesOption } from '../samples-option';
import { ratingEvaluator, thriftOptions } from './by-model';

function weight(usual: number, label: Phrase): z.ZodDefault<z.ZodNumber> {
  return z.number().min(0).max(1e9).default(usual).meta(field(label));
}

const options = z.strictObject({
  samples: samplesOption(3),
  weights: z
    .strictObject({
      sure: weight(20, say('sure', '确定（sure）')),
      likely: weight(1, say('likely', '可能（likely）')),
      impossible: weight(0.001, say('impossible', '不可能（impossible）')),
    })
    .refine(
      (weights) => Object.values(weights).some(Boolean),
      rule(say('one weight must be above 0', '至少要有一个权重大于 0')),
    )
    .prefault({})
    .meta(field(say('Weights', '权重'))),
  ...thriftOptions,
});

const CHOICES = say(
  '"Verdict: sure" if it certainly works, "Verdict: likely" if it may, or "Verdict: impossible" if it cannot',
  '“结论：确定”（一定能成）、“结论：可能”（也许能成）或“结论：不可能”（一定不成）',
);
const LABEL = say('Verdict: ', '结论：');
const WORDS = {
  sure: say('sure', '确定'),
  likely: say('likely', '可能'),
  impossible: say('impossible', '不可能'),
};
const WORKING_LINES = 12;
const NO_VERDICT = say('No verdict was found in the reply.', '回复中没有找到结论。');

/** The evaluator of Tree of Thoughts (Yao et al. 2023), with its weights. */
export const value = ratingEvaluator<z.infer<typeof options>>(
  {
    id: 'value',
    title: say('Verdict', '判词'),
    summary: say(
      'The model calls each thought sure, likely or impossible, and the samples are weighed.',
      '模型把每个想法判为确定、可能或不可能，再对各样本加权。',
    ),
    options,
  },
  ({ weights }, { spec: { language } }) => {
    const largest = Math.max(...Object.values(weights));
    const label = inLanguage(LABEL, language);
    const word = oneOf(Object.values(WORDS).map((it) => inLanguage(it, language)));
    return {
      id: 'value',
      format: say(`End with one line: ${CHOICES.en}.`, `最后单独写一行：${CHOICES.zh}。`),
      lineFormat: CHOICES,
      grammar: workingThen(label, word, WORKING_LINES),
      lineGrammar: `${literal(label)} ${word}`,
      read(text, whole) {
        const found = readVerdict(text, whole);
        if (!found) return { value: null, flag: NO_VERDICT };
        return { value: weights[found.verdict] / largest, label: found.verdict, span: found.span };
      },
      rehearse: ({ verdict }, reason) =>
        `${reason}\n${label}${inLanguage(WORDS[verdict], language)}`,
      rehearseLine: ({ verdict }) => label + inLanguage(WORDS[verdict], language),
      raw: (total) => total * largest,
    };
  },
);
