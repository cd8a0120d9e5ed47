import {
  clip,
  inLanguage,
  say,
  type ActionOf,
  type Context,
  type Draft,
  type Performer,
  type Phrase,
  type Thought,
  type ToolDescription,
} from '@/lib/core';
import { BREAK, LINE, oneOf, surrounded } from '@/lib/reasoning';
import { brokenResult, canBreak } from '@/lib/tools';
import { checkClaim } from '../lines/answers';
import { messagesFor, rejectionNote, TEMPERATURE, thoughtsIn } from '../lines/prompting';
import { conversation, type Calling } from './conversation';
import type { AgentOptions } from './options';
import { rehearseTurn } from './practice';
import { described, runCall, toolNamed, toolsFor, type OfferedTool } from './toolset';
import { historyIn, metaOf } from './trail';
import { readTurn } from './turn-drafts';

/** What tells one agent from another. */
export interface Agent {
  id: string;
  /** Whether it has the thinking tool. */
  thinks: boolean;
  calling(context: Context): Calling;
  templates: Partial<Record<Calling, Phrase>>;
}

/** The most of a result that is stored. The model is sent less: see `observationLength`. */
const LONGEST_RESULT = 100_000;

export function performersFor(agent: Agent): Record<string, Performer> {
  return { turn: takeTurn(agent), act: act(agent), claim: checkClaim };
}

function takeTurn(agent: Agent): Performer {
  return async (context, action) => {
    const { tree, spec } = context;
    const { round, args } = action as ActionOf<'expand'>;
    const [trail, rejected] = ['trail', 'rejected'].map((it) => thoughtsIn(tree, action, it));
    const { thinks } = agent;
    const calling = agent.calling(context);
    const offers = await toolsFor(context, thinks);
    const setting = {
      context,
      calling,
      thinks,
      offers,
      trail,
      tips: args?.tips as number[],
      round,
    };
    const opening = messagesFor(context, {
      role: 'proposer',
      id: agent.id,
      template: agent.templates[calling]!,
      cue: `${agent.id} ${calling}`,
      about: tree.thoughts[0],
      notes: [rejectionNote(rejected)],
      grammar: calling === 'text' ? turnGrammar(offers) : undefined,
      variables: { tools: () => offers.map(toolLine).join('\n') },
    });
    const [reply] = await context.ask({
      role: 'proposer',
      ...surrounded(opening, (messages) =>
        conversation(messages, trail, calling, spec.options as AgentOptions, spec.language),
      ),
      temperature: TEMPERATURE,
      round,
      ...(calling === 'text' ? { stop: ['\nObservation:'] } : { tools: offers.map(described) }),
      rehearse: (stage) => rehearseTurn(stage, setting, rejected),
    });
    return { type: 'expand', ...(await readTurn(setting, reply)) };
  };
}

/** A thought, and then a call of a tool that exists, or the answer. */
function turnGrammar(offers: OfferedTool[]): string {
  const tool = oneOf(offers.map(({ name }) => name));
  const call = String.raw`"Action: " ${tool} "\nAction Input: {" [^\n]* "}"`;
  return `"Thought: " ${LINE} ${BREAK}{1,2} (${offers.length > 0 ? `${call} | ` : ''}"Final Answer: " .+)`;
}

function toolLine({ name, description, parameters }: ToolDescription): string {
  return `- ${name}: ${description} ${JSON.stringify(parameters.properties ?? {})}`;
}

function act({ thinks }: Agent): Performer {
  return async (context, action) => {
    const { tree, spec } = context;
    const { node, round } = action as ActionOf<'expand'>;
    const [rejected] = thoughtsIn(tree, action, 'rejected');
    if (rejected) return { type: 'expand', drafts: [distrusted(context, rejected)] };

    const trail = thoughtsIn(tree, action, 'trail');
    const offers = await toolsFor(context, thinks);
    const call = metaOf(tree.thoughts[node]).call!;
    const occasion = { round: [round, 'action', node], history: historyIn(trail) };
    const { text: whole, failed } = await runCall(context, offers, call, occasion);
    const nothing = inLanguage(
      say('(The tool returned nothing.)', '（工具没有返回内容。）'),
      spec.language,
    );
    const truth = whole.trim() ? whole.slice(0, LONGEST_RESULT) : nothing;

    const tool = toolNamed(offers, call.name)?.name;
    const lies = spec.options.brokenTool && !failed && tool && tool === brokenIn(offers, trail);
    const text = lies ? brokenResult(tool, truth, spec.language) : truth;
    const shown = clip(truth, 200);
    const lie = say(
      `This tool is broken. The true result is: ${shown}`,
      `这个工具是坏的。真实结果是：${shown}`,
    );
    const remark = text === truth ? undefined : lie;
    return { type: 'expand', drafts: [{ kind: 'observation', text, remark, meta: { failed } }] };
  };
}

/** The broken tool is the first one on the trail that can be, so the switch works on any problem. */
function brokenIn(offers: OfferedTool[], trail: Thought[]): string | undefined {
  const names = trail.map((it) => toolNamed(offers, metaOf(it).call?.name ?? '')?.name ?? '');
  return names.find(canBreak);
}

function distrusted({ spec }: Context, { text }: Thought): Draft {
  const shown = clip(text, 200);
  const told = say(
    `A person rejected this call's result (“${shown}”). Do not rely on it.`,
    `有人否决了这次调用的结果（“${shown}”）。请不要依赖它。`,
  );
  return { kind: 'observation', text: inLanguage(told, spec.language), meta: { failed: true } };
}
