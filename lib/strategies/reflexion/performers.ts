import {
  clip,
  idsOf,
  inLanguage,
  joinPhrases,
  say,
  type ActionOf,
  type Context,
  type Judgement,
  type Performer,
  type Phrase,
  type Rehearsal,
  type Thought,
} from '@/lib/core';
import { readSteps, replyBody, workedAnswerGrammar } from '@/lib/reasoning';
import { answerDraft, labelled, splitAnswer } from '../lines/answers';
import { CHAIN_PROMPT, readChain } from '../lines/chain';
import { erring, rehearseSolution, soundSteps } from '../lines/practice';
import {
  listed,
  messagesFor,
  ownPrompt,
  rejectionNote,
  TEMPERATURE,
  thoughtsIn,
} from '../lines/prompting';
import { judgementOf, rehearseVerdict, YES_OR_NO, yesOrNoGrammar } from '../lines/yes-or-no';

/**
 * Each criticism in memory multiplies the practice model's chances of a slip by this. It gives no
 * foresight: a good step is overlooked as often as before.
 */
const LEARNING = 0.6;
/** How often the practice model, as a judge, passes a wrong attempt, and fails a right one. */
const [TOO_KIND, TOO_HARSH] = [0.4, 0.1];

const JUDGE = say(
  `{{problem}}\n\nHere is an attempt:\n{{attempt}}\n\nIs its answer right? ${YES_OR_NO.en}`,
  `{{problem}}\n\n下面是一次尝试：\n{{attempt}}\n\n它的答案对吗？${YES_OR_NO.zh}`,
);
const CRITICISE = say(
  '{{problem}}\n\nThis attempt was turned down:\n{{attempt}}\n\nThe feedback: {{feedback}}\n\n{{notes}}In a few sentences, say where it went wrong and what to do differently next time. Do not solve the problem.',
  '{{problem}}\n\n下面这次尝试没有通过：\n{{attempt}}\n\n反馈：{{feedback}}\n\n{{notes}}请用几句话说明错在哪里，下次应当怎样改。不要直接解题。',
);

export const PROMPTS = {
  proposer: ownPrompt({ id: 'attempt', template: CHAIN_PROMPT }),
  evaluator: ownPrompt({ id: 'check', template: JUDGE }, 'attempt'),
  critic: ownPrompt({ id: 'criticise', template: CRITICISE }, 'attempt', 'feedback'),
};

const attempt: Performer = async (context, action) => {
  const { tree, problem, spec } = context;
  const memory = thoughtsIn(tree, action, 'memory');
  const failed = memory
    .map(({ parents }) => tree.thoughts[parents[0]])
    .filter(({ final }) => final);
  const notes = [
    listed(
      say('Your last attempt was turned down:', '你上一次的尝试没有通过：'),
      failed.slice(-1).map(({ text }) => text),
    ),
    listed(
      say('Bear these criticisms in mind:', '请记住下面的批评：'),
      memory.map(({ text }) => `- ${text}`),
    ),
    rejectionNote(thoughtsIn(tree, action, 'rejected')),
  ];
  const about = tree.thoughts[0];
  const [reply] = await context.ask({
    role: 'proposer',
    ...messagesFor(context, {
      role: 'proposer',
      id: 'attempt',
      template: CHAIN_PROMPT,
      about,
      notes,
      grammar: workedAnswerGrammar(context),
    }),
    temperature: TEMPERATURE,
    round: (action as ActionOf<'expand'>).round,
    rehearse(stage) {
      const careful = erring(stage, LEARNING ** memory.length);
      const wiser: Rehearsal = {
        ...stage,
        rate: (mistake, usual) => (mistake === 'misses' ? stage : careful).rate(mistake, usual),
      };
      const { steps, answer } = rehearseSolution(wiser, problem, problem.start, failed);
      return [...steps, labelled(answer, spec.language)].join('\n');
    },
  });

  const { drafts } = await readChain(context, problem.start, reply);
  const { final, remark, text: answer } = drafts[drafts.length - 1];
  const slip = drafts.find(({ ruling }) => ruling === 'illegal')?.remark;
  const faults = [slip, remark].flatMap((it) => it ?? []);
  const draft = {
    kind: 'attempt' as const,
    text: replyBody(reply.text).text || answer,
    headline: clip(answer.includes('\n') ? drafts[0].text : answer, 120),
    picture: drafts.findLast(({ picture }) => picture)?.picture,
    refs: idsOf(memory),
    final,
    remark: faults.length > 0 ? joinPhrases(...faults) : undefined,
    origin: reply.origin,
  };
  return { type: 'expand', drafts: [draft] };
};

/** An answer that a person added becomes an attempt like the model's. */
const claim: Performer = async (context, action) => {
  const { meta } = context.tree.thoughts[(action as ActionOf<'expand'>).node];
  const draft = await answerDraft(context, String(meta?.claim));
  return { type: 'expand', drafts: [{ ...draft, kind: 'attempt' }] };
};

const check: Performer = async (context, action) => {
  const [node] = (action as ActionOf<'score'>).nodes;
  const thought = context.tree.thoughts[node];
  const judgement = action.args?.byModel ? await askJudge(context, thought) : checked(thought);
  return { type: 'score', scores: [{ node, judgement }] };
};

function checked({ final, picture, remark }: Thought): Judgement {
  const passed = picture?.kind === 'checks' && !picture.passed.every(Boolean) ? picture.passed : [];
  const share = passed.filter(Boolean).length / (passed.length || 1);
  return { evaluator: 'checker', score: final?.right ? 1 : share, why: remark };
}

async function askJudge(context: Context, about: Thought): Promise<Judgement> {
  const right = about.final?.right !== false;
  const variables = { attempt: about.text };
  const [reply] = await context.ask({
    role: 'evaluator',
    ...messagesFor(context, {
      role: 'evaluator',
      id: 'check',
      template: JUDGE,
      about,
      variables,
      grammar: yesOrNoGrammar(context.spec.language),
    }),
    temperature: TEMPERATURE,
    round: about.id,
    rehearse: (stage) =>
      rehearseVerdict(stage, right, right ? TOO_HARSH : TOO_KIND, context.spec.language),
  });
  return judgementOf(reply);
}

/** The critic gets the problem, the attempt and the feedback: never the expected answer. */
const criticise: Performer = async (context, action) => {
  const { tree, spec } = context;
  const { node, round, args } = action as ActionOf<'expand'>;
  const about = tree.thoughts[node];
  const feedback = inLanguage(args?.feedback as Phrase, spec.language);
  const [reply] = await context.ask({
    role: 'critic',
    ...messagesFor(context, {
      role: 'critic',
      id: 'criticise',
      template: CRITICISE,
      about,
      notes: [rejectionNote(thoughtsIn(tree, action, 'rejected'))],
      variables: { attempt: about.text, feedback },
    }),
    temperature: TEMPERATURE,
    round,
    rehearse: (stage) => inLanguage(rehearseCriticism(stage, context, about), spec.language),
  });
  const { text, span } = replyBody(reply.text);
  const remark = reply.flag ?? (text ? undefined : SILENT);
  const origin = { ...reply.origin, span };
  return { type: 'expand', drafts: [{ kind: 'critique', text: text || feedback, remark, origin }] };
};

const SILENT = say(
  'The critic’s reply was empty, so the feedback stands in for it.',
  '批评者的回复是空的，所以用反馈代替。',
);

function rehearseCriticism(stage: Rehearsal, { problem }: Context, { text }: Thought): Phrase {
  const { steps } = readSteps(splitAnswer(text, problem).working, (line) => problem.isStep(line));
  const lines = steps.map((step) => step.text);
  const wrong = lines[soundSteps(stage, problem, lines)];
  if (wrong === undefined || stage.random() < stage.rate('misjudgements', 0.15)) {
    return say(
      'I cannot find the faulty step. Next time, redo each one with more care and reach another answer.',
      '我找不到出错的那一步。下次每一步都要更仔细地重做，得出不同的答案。',
    );
  }
  return say(
    `It went wrong at “${wrong}”. Next time, do not settle for that step, and check the new one against the problem.`,
    `问题出在“${wrong}”。下次不要停留在这一步的做法上，并对照题目检查新的步骤。`,
  );
}

export const REFLEXION_PERFORMERS = { attempt, claim, check, criticise };
