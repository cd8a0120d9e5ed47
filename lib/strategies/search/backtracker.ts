import {
  clip,
  inLanguage,
  pathTo,
  pick,
  say,
  type Context,
  type Performer,
  type Phrase,
  type Rehearsal,
  type Thought,
} from '@/lib/core';
import {
  numberFrom,
  promptFor,
  readChoice,
  replyLines,
  stateOf,
  workingThen,
} from '@/lib/reasoning';
import { quoted } from '../steps';

const PROMPT = say(
  `{{problem}}

A search took these steps, and found nothing promising after the last one:
{{steps}}

Decide how much of this is worth keeping. The search will keep the step that you name and all before it, drop the rest, and try something else from there. Step 0 starts again.

Give your reason in one sentence. Then end with a line of this form:
Return to: <a number from 0 to {{last}}>`,
  `{{problem}}

搜索依次走了下面这些步骤，最后一步之后没有找到有希望的走法：
{{steps}}

请判断其中有多少值得保留。搜索会保留你指定的那一步及其之前的步骤，丢弃其余部分，再从那里另寻出路。第 0 步表示从头开始。

先用一句话说明理由，最后一行按这个格式作答：
回到：<0 到 {{last}} 之间的一个数字>`,
);

/** Its own variables are the numbered path, and the highest number it may pick. */
export const BACKTRACKER_PROMPT = { template: PROMPT, variables: ['steps', 'last'] };

/** Shows the model the numbered path, and goes back to the step that it picks. */
export const askWhereToReturn: Performer = async (context, action) => {
  if (action.do !== 'backtrack') throw new Error('The backtracker only backtracks.');
  const { tree, spec } = context;
  const path = pathTo(tree, action.from);
  const last = path.length - 2;
  const { asked } = promptFor(context, path[last + 1], {
    name: 'backtrack',
    usual: inLanguage(PROMPT, spec.language),
    own: spec.backtracker.prompt,
    grammar: workingThen(
      inLanguage(say('Return to: ', '回到：'), spec.language),
      numberFrom(0, last),
      2,
    ),
    variables: { steps: path.map(({ text }, i) => `${i}. ${text}`).join('\n'), last: String(last) },
  });
  const [reply] = await context.ask({
    role: 'backtracker',
    ...asked,
    temperature: 0.3,
    round: path[last + 1].expansions.length - 1,
    rehearse: (stage) => rehearse(stage, context, path),
  });

  const picked = readChoice(reply.text, { least: 0, most: last });
  const place = picked?.choice ?? last;
  const reason = replyLines(reply.text).find(({ span }) => picked && span[1] <= picked.span[0]);
  const why = picked ? chosen(place, path[place], reason?.text) : oneStepBack(path[place]);
  const left = say(
    `The search found nothing promising under it. ${clip(reason?.text ?? '', 200)}`.trim(),
    `搜索在它下面没有找到有希望的走法。${clip(reason?.text ?? '', 200)}`,
  );
  return {
    type: 'backtrack',
    from: action.from,
    to: path[place].id,
    marks: [{ nodes: [path[place + 1].id], mark: 'pruned', cause: 'abandoned', why: left }],
    retry: true,
    why,
  };
};

function chosen(place: number, to: Thought, reason = ''): Phrase {
  const said = clip(reason, 200);
  return say(
    `The model chose to return to step ${place}, ${quoted(to)}. ${said}`.trim(),
    `模型选择回到第 ${place} 步${quoted(to)}。${said}`,
  );
}

function oneStepBack(to: Thought): Phrase {
  return say(
    `The model named no earlier step, so the search goes back one, to ${quoted(to)}.`,
    `模型没有指出更早的步骤，于是退回一步，到${quoted(to)}。`,
  );
}

/** The simulator usually finds the last step from which the problem could still be solved. */
function rehearse(stage: Rehearsal, context: Context, path: Thought[]): string {
  const { oracle, random, rate } = stage;
  const { language } = context.spec;
  if (random() < rate('unreadable', 0.015)) {
    return inLanguage(
      say('It is hard to say where this went wrong.', '很难说是哪一步出了问题。'),
      language,
    );
  }
  const earlier = path.slice(0, -1);
  const sound = earlier.findLastIndex((thought) => oracle(stateOf(context, thought)) === 'yes');
  const guesses = random() < rate('misjudgements', 0.3);
  const place = guesses ? pick([...earlier.keys()], random) : Math.max(0, sound);
  const reply = say(
    `Step ${place + 1} looks like the wrong turn.\nReturn to: ${place}`,
    `问题似乎出在第 ${place + 1} 步。\n回到：${place}`,
  );
  return inLanguage(reply, language);
}
