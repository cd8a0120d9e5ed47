import { checkAnswer } from '@/lib/answers';
import {
  inLanguage,
  isPlainError,
  pick,
  say,
  stepReducer,
  type Knowledge,
  type Language,
  type Oracle,
  type ToolMove,
  type ToolUse,
} from '@/lib/core';
import { calculate, type BuiltIn } from '@/lib/tools';
import { answerLine, type FreeState } from '../free-steps';
import { stageCall, lastFigure, type StageResults, type Script, type ScriptStage } from './script';

const TRUTHS = { same: 'yes', different: 'no', unknown: 'unknown' } as const;

/** A misreading of the question takes one operation for another. */
const MISREAD: Record<string, string> = { '+': '-', '-': '+', '*': '+', '/': '-' };
const SLIPS = [-10, -2, -1, 1, 2, 10];

/** What the practice model and the oracle make of an example's working. */
export function worked(
  script: Script,
  tools: BuiltIn[],
  language: Language,
): { knowledge: Knowledge<FreeState>; oracle: Oracle<FreeState> } {
  const { stages } = script;
  const truth: StageResults = [];
  for (const stage of stages) {
    const { name, args } = stageCall(stage, truth, language)!;
    const result = tools.find((tool) => tool.name === name)!.run(args, language);
    truth.push(stage.finds ? undefined : lastFigure(result));
  }

  const write = (stage: ScriptStage, working: string): string => {
    const shown = working.replaceAll('*', '×').replaceAll('/', '÷');
    return inLanguage(say(`${stage.about.en}: ${shown}`, `${stage.about.zh}：${shown}`), language);
  };
  /** The step that the line's own figures lead to comes first; the others misread the question. */
  const workings = (figures: StageResults): { sum?: string; value: number }[] => {
    const sum = sumOf(stages[figures.length], figures, language);
    const known = truth[figures.length] ?? 0;
    if (sum === undefined) return [known, known + 3, known + 12].map((value) => ({ value }));
    const misread = Array.from(sum.matchAll(/ [-+*/] /g), ({ index }) => {
      return sum.slice(0, index + 1) + MISREAD[sum[index + 1]] + sum.slice(index + 2);
    });
    return [sum, ...misread]
      .map((it) => ({ sum: it, value: valueOf(it) }))
      .filter(({ value }, i) => i === 0 || (value > 0 && value !== known));
  };
  const stepOf = (figures: StageResults, sum: string | undefined, value: number): string =>
    write(stages[figures.length], sum === undefined ? String(value) : `${sum} = ${value}`);

  const progressOf = progressReader(stages, truth);
  const knowledge: Knowledge<FreeState> = {
    moves(state) {
      if (state.answer !== undefined) return [];
      const { figures } = progressOf(state);
      if (figures.length < stages.length) {
        return workings(figures).map(({ sum, value }) => stepOf(figures, sum, value));
      }
      const answers = new Set(
        figures
          .slice(-2)
          .flatMap((figure) => figure ?? [])
          .reverse(),
      );
      return [...answers].map((figure) => answerLine(String(figure), language));
    },
    slip(state, random) {
      const { figures } = progressOf(state);
      if (state.answer !== undefined || figures.length === stages.length) return undefined;
      const [{ sum, value }] = workings(figures);
      return sum && stepOf(figures, sum, Math.round(value) + pick(SLIPS, random));
    },
    answer(state, random) {
      const figure = state.answer ?? String(lastFigure(state.steps.at(-1) ?? '') ?? 0);
      const withUnit = script.unit && /^[\d.-]+$/.test(figure) && random() < 0.4;
      return withUnit ? `${figure} ${inLanguage(script.unit!, language)}` : figure;
    },
    rates: () => ({ steps: 3, slip: 0.05, stray: 0.07 }),
    withTools: (observed) => toolMove(stages, observed, language),
  };

  const oracle: Oracle<FreeState> = (state) => {
    if (state.answer !== undefined)
      return TRUTHS[checkAnswer(state.answer, script.answer, { labelled: true }).verdict];
    const { figures, foreign } = progressOf(state);
    if (figures.some((figure, i) => figure !== truth[i])) return 'no';
    return foreign ? 'unknown' : 'yes';
  };
  return { knowledge, oracle };
}

interface Progress {
  figures: StageResults;
  foreign: boolean;
}

/** Finds the figures that a line has reached. A step in other words counts if it has the next one. */
function progressReader(
  stages: ScriptStage[],
  truth: StageResults,
): (state: FreeState) => Progress {
  const pastSearches = (figures: StageResults): StageResults =>
    stages[figures.length]?.finds ? pastSearches([...figures, undefined]) : figures;
  return stepReducer<Progress>(
    ({ figures, foreign }, step) => {
      const about = stages[figures.length]?.about ?? {};
      const figure = lastFigure(step);
      const named = Object.values<string>(about).some((words) => step.startsWith(words));
      return figure !== undefined && (named || figure === truth[figures.length])
        ? { figures: pastSearches([...figures, figure]), foreign }
        : { figures, foreign: true };
    },
    { figures: pastSearches([]), foreign: false },
  );
}

/** The arithmetic that does a stage's work by hand. A look-up has none. */
function sumOf(stage: ScriptStage, figures: StageResults, language: Language): string | undefined {
  const { expression, year, years } = stageCall(stage, figures, language)?.args ?? {};
  if (stage.tool === 'travel_back') return `${year} - ${years}`;
  if (stage.tool === 'travel_forward') return `${year} + ${years}`;
  return typeof expression === 'string' ? expression : undefined;
}

/** To two places. After an earlier mistake a divisor may be zero. */
function valueOf(sum: string): number {
  try {
    return Math.round(calculate(sum) * 100) / 100;
  } catch (error) {
    if (isPlainError(error)) return 0;
    throw error;
  }
}

/** Every figure comes from what a tool returned, so a tool that lies is believed. */
function toolMove(
  stages: ScriptStage[],
  observed: (use: ToolUse) => string | undefined,
  language: Language,
): ToolMove {
  const figures: StageResults = [];
  const wanted: { stage: ScriptStage; use: ToolUse }[] = [];
  for (const stage of stages) {
    const use = stageCall(stage, figures, language);
    const result = (use && observed(use)) ?? '';
    const figure = stage.finds ? undefined : lastFigure(result);
    const done = stage.finds
      ? result.includes(inLanguage(stage.finds, language))
      : figure !== undefined;
    figures.push(figure);
    if (use && !done) wanted.push({ stage, use });
    if (stage.finds && !done) break;
  }
  if (wanted.length === 0) {
    const thought = say('The tools have given me all I need.', '工具已经给出了我需要的全部信息。');
    return { thought: inLanguage(thought, language), answer: String(figures.at(-1)) };
  }
  const { en, zh } = wanted[0].stage.about;
  const thought = say(
    `Next I need: ${en[0].toLowerCase()}${en.slice(1)}.`,
    `接下来要查明：${zh}。`,
  );
  return { thought: inLanguage(thought, language), uses: wanted.map(({ use }) => use) };
}
