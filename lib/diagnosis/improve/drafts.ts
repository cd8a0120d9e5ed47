import {
  combinationSchema,
  say,
  type Draft,
  type Json,
  type Phrase,
  type Thought,
  type Tree,
} from '@/lib/core';
import { diffOf, wordsChanged } from './diff';
import { readTypedJudge, type Rewrite } from './read-rewrite';
import { setupOf, type CandidateJudge, type Tuning } from './setup';
import { weightsOf } from './weights';

export function candidateIn({ state }: Thought): CandidateJudge {
  return (state ?? {}) as CandidateJudge;
}

/** A thought's text has one language, which is the run's. */
export function inRunLanguage({ spec }: Tree, phrase: Phrase): string {
  return phrase[spec.language] ?? phrase.en;
}

export function rewriteDraft(tree: Tree, parent: Thought, { prompt, flaw }: Rewrite): Draft {
  if (flaw) return { kind: 'revision', text: prompt, ruling: 'illegal', remark: flaw };
  const picture = diffOf(candidateIn(parent).prompt ?? '', prompt);
  const [added, removed] = [wordsChanged(picture, 'added'), wordsChanged(picture, 'removed')];
  const headline = say(`+${added} −${removed} words`, `增 ${added} 词，删 ${removed} 词`);
  const twin = tree.thoughts.find((it) => !it.ruling && candidateIn(it).prompt === prompt);
  return {
    ...{ kind: 'revision', text: prompt, headline: inRunLanguage(tree, headline) },
    ...(twin ? repeats(twin) : { state: { prompt }, picture }),
  };
}

function repeats({ id }: Thought): Partial<Draft> {
  const remark = say(`It is the same as #${id}.`, `它与 #${id} 相同。`);
  return { ruling: 'duplicate', remark };
}

export function tuningDraft(tree: Tree, parent: Thought, tuning: Tuning): Draft {
  const { target, original } = setupOf(tree.spec);
  const { prompt, tuning: before = original.scoring } = candidateIn(parent);
  const shown = { options: tuning.options && weightsOf(original.evaluator), ...before };
  const [was, text] = [shown, tuning].map((it) => describeTuning(it, target === 'solutions'));
  const state = { ...(prompt !== undefined && { prompt }), tuning } as Json;
  const twin = tree.thoughts.find((it) => JSON.stringify(it.state) === JSON.stringify(state));
  const headline = inRunLanguage(tree, say('Same scores, new settings', '分数不变，调整设置'));
  return {
    ...{ kind: 'refine', text, headline },
    ...(twin ? repeats(twin) : { state, picture: diffOf(was, text) }),
  };
}

/** In the words of the judge's file, which are the same in every language. */
export function describeTuning({ threshold, combine, options }: Tuning, combines: boolean): string {
  const weights = Object.values(options ?? {}).flatMap((it) => Object.entries(it ?? {}));
  const settings = [
    ['threshold', threshold],
    ...(combines ? [['combine', combine]] : []),
    ...weights,
  ];
  return settings.map(([name, value]) => `${name}=${value}`).join(', ');
}

/** What a person adds: a prompt, advice to go into the parent's, or settings. */
export function typedDraft(tree: Tree, parent: Thought, text: string): Draft {
  const { prompt: rules, original, target } = setupOf(tree.spec);
  const { prompt, tuning = original.scoring } = candidateIn(parent);
  const settings = readSettings(text);
  if (settings && (settings.combine === undefined || target === 'solutions')) {
    return tuningDraft(tree, parent, { ...tuning, ...settings });
  }
  if (rules && !settings && !/^\W*threshold\W*[\d.]+$/i.test(text)) {
    return rewriteDraft(tree, parent, readTypedJudge(text, prompt ?? rules.template, rules));
  }
  const remark =
    target === 'solutions'
      ? say(
          'Write a threshold from 0 to 1, and min, last, product or mean: "threshold=0.7, combine=last".',
          '请写一个 0 到 1 的阈值，以及 min、last、product 或 mean，如“threshold=0.7, combine=last”。',
        )
      : say(
          'Write a threshold from 0 to 1: "threshold=0.7".',
          '请写一个 0 到 1 的阈值，如“threshold=0.7”。',
        );
  return { kind: 'refine', text, ruling: 'illegal', remark };
}

function readSettings(text: string): Partial<Tuning> | undefined {
  const words = text.toLowerCase().split(/threshold|combine|阈值|[\s,=:，：]+/);
  const settings: Partial<Tuning> = {};
  for (const word of words.filter(Boolean)) {
    const { data: combine } = combinationSchema.safeParse(word);
    if (combine) settings.combine = combine;
    else if (Number(word) >= 0 && Number(word) <= 1) settings.threshold = Number(word);
    else return undefined;
  }
  return Object.keys(settings).length > 0 ? settings : undefined;
}
