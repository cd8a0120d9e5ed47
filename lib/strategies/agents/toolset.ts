import {
  clip,
  inLanguage,
  isPlainError,
  say,
  type Context,
  type Json,
  type Language,
  type Observation,
  type Tool,
  type ToolDescription,
} from '@/lib/core';
import {
  calculator,
  readArguments,
  SAMPLE_ARTICLE_TOOLS,
  THINKING_TOOL,
  THINKING_TOOLBOX,
  thinkingStandIn,
  toolIn,
  trySteps,
  type Arguments,
} from '@/lib/tools';
import { Connection } from './connection';
import { toolboxesNamed, WIKIPEDIA, type AgentOptions } from './options';

/** A tool as one run has it. */
export interface OfferedTool extends ToolDescription {
  run(args: Arguments, occasion: Occasion): Promise<Observation>;
}

export interface Occasion {
  /** Tells one call from an equal one in the journal, since a tool may answer differently. */
  round: Json;
  /** The thoughts that the thinking server has been told on this line. */
  history: Arguments[];
}

export function usesStandIn({ services }: Context): boolean {
  return !services.toolboxes?.includes(THINKING_TOOLBOX);
}

/** The problem's tools, then the toolboxes'. Of two with one name, the later is offered. */
export async function toolsFor(context: Context, thinks: boolean): Promise<OfferedTool[]> {
  const { problem, spec, services } = context;
  const options = spec.options as AgentOptions;
  const { encyclopedia } = options;
  const own = problem.tools ?? [
    toolIn(spec.language, calculator),
    trySteps(problem, spec.language),
  ];
  const samples = SAMPLE_ARTICLE_TOOLS.map((tool) => toolIn(spec.language, tool));
  const others = own.filter(({ name }) => !samples.some((sample) => sample.name === name));
  // A puzzle has no use for Wikipedia, and an example brings its own articles.
  const mayNeedIt = problem.tools !== undefined && others.length === own.length;
  const live =
    encyclopedia === WIKIPEDIA ||
    (encyclopedia === 'auto' && mayNeedIt && services.toolboxes?.includes(WIKIPEDIA));

  const local = { auto: own, samples: [...others, ...samples], wikipedia: others, none: others };
  const offers = local[encyclopedia].map((tool) => localOffer(context, tool));
  const toolboxes = new Set([...toolboxesNamed(options), ...(live ? [WIKIPEDIA] : [])]);
  if (thinks) toolboxes.add(THINKING_TOOLBOX);
  for (const name of toolboxes) offers.push(...(await offersOf(context, name)));
  return [...new Map(offers.map((offer) => [offer.name, offer])).values()];
}

export function described({ name, description, parameters }: ToolDescription): ToolDescription {
  return { name, description, parameters };
}

function localOffer({ signal }: Context, tool: Tool): OfferedTool {
  return { ...described(tool), run: async (args) => tool.call(args, signal) };
}

/** The list and every result are journaled, so a run that is read again starts no process. */
async function offersOf(context: Context, toolbox: string): Promise<OfferedTool[]> {
  const { spec, services, signal, once } = context;
  const language = (spec.options as AgentOptions).wikipediaLanguage ?? spec.language;
  const standIn = toolbox === THINKING_TOOLBOX && usesStandIn(context);
  const open = async () => (standIn ? thinkingStandIn() : services.openToolbox!(toolbox, language));
  const connect = () => context.hold(toolbox, async () => new Connection(open));

  const listed = await once(toolbox, { list: 'tools', language, standIn }, async () => {
    const tools = await (await connect()).tools();
    return tools.map((tool) => ({ ...described(tool) }));
  });
  return listed.map((tool) => ({
    ...tool,
    run(args, { round, history }) {
      const { name } = tool;
      const remembers = toolbox === THINKING_TOOLBOX && name === THINKING_TOOL;
      return once(name, { toolbox, args, round }, async () => {
        const connection = await connect();
        const calling = remembers
          ? connection.callAfter(history, name, args, signal)
          : connection.call(name, args, signal);
        return { ...(await calling.catch((error) => failure(error, spec.language))) };
      });
    },
  }));
}

/** Models write a name as a provider spelt it, change its case, put a namespace before it, or say "calculator". */
export function toolNamed(offers: OfferedTool[], given: string): OfferedTool | undefined {
  const plain = (name: string): string =>
    name
      .toLowerCase()
      .replace(/^\w+\.|[^a-z\d]/g, '')
      .replace(/^calculator$/, calculator.name);
  return (
    offers.find(({ name }) => name === given) ??
    offers.find(({ name }) => name.replace(/[^\w-]/g, '_') === given) ??
    offers.find(({ name }) => plain(name) === plain(given))
  );
}

/** Runs a call as a model wrote it. An unknown tool or a bad argument is a failed observation. */
export async function runCall(
  { spec }: Context,
  offers: OfferedTool[],
  call: { name: string; arguments: string },
  occasion: Occasion,
): Promise<Observation & { args?: Arguments }> {
  const tool = toolNamed(offers, call.name);
  if (!tool) {
    const [shown, names] = [clip(call.name, 60), offers.map(({ name }) => name).join(', ')];
    const why = say(
      `There is no tool "${shown}". The tools are: ${names}.`,
      `没有工具“${shown}”。可用的工具：${names}。`,
    );
    return { text: inLanguage(why, spec.language), failed: true };
  }
  let args: Arguments;
  try {
    args = readArguments(call.arguments, tool);
  } catch (error) {
    return failure(error, spec.language);
  }
  return { ...(await tool.run(args, occasion)), args };
}

/** An error that explains itself, such as a server's death, is for the model to observe. */
function failure(error: unknown, language: Language): Observation {
  if (!isPlainError(error)) throw error;
  return { text: inLanguage(error.phrase, language), failed: true };
}
