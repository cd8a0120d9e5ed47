import { inLanguage, type Language, type Phrase, type ToolUse } from '@/lib/core';

/** One tool call of a worked solution. In an argument, `#2` is the figure that stage 2 gave. */
export interface ScriptStage {
  about: Phrase;
  tool: string;
  args: Record<string, string | Phrase>;
  /** A search gives no figure. The stages after it wait until its result holds this text. */
  finds?: Phrase;
}

/** A question of our own. Its working is all that the practice model knows about it. */
export interface Script {
  title: Phrase;
  question: Phrase;
  answer: string;
  unit?: Phrase;
  stages: ScriptStage[];
}

export function sumStage(about: Phrase, expression: string): ScriptStage {
  return { about, tool: 'calculate', args: { expression } };
}

/** Indexed by stage; undefined for a search, and for a figure that is not known yet. */
export type StageResults = (number | undefined)[];

/** The stage's call, or undefined while it needs a figure that is not known. */
export function stageCall(
  stage: ScriptStage,
  figures: StageResults,
  language: Language,
): ToolUse | undefined {
  const args: ToolUse['args'] = {};
  for (const [name, given] of Object.entries(stage.args)) {
    const text = typeof given === 'string' ? given : inLanguage(given, language);
    const filled = text.replace(/#(\d)/g, (all, number) => String(figures[number - 1] ?? all));
    if (filled.includes('#')) return undefined;
    args[name] = /^-?\d+$/.test(filled) ? Number(filled) : filled;
  }
  return { name: stage.tool, args };
}

/** A step and a tool's result both end with the figure that matters. */
export function lastFigure(text: string): number | undefined {
  const figure = text.match(/-?\d+(?:\.\d+)?/g)?.at(-1);
  return figure === undefined ? undefined : Number(figure);
}
