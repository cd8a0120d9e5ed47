import { counted, describePasses, groupBy, say, type Passes, type Phrase } from '@/lib/core';
import { countPasses } from './merge';
import { describeAction, type Trial, type TrialAction } from './trial';

const LOOP_TIMES = 3;
/** A call that comes back after more actions than this is a fresh look, and not a loop. */
const LOOP_GAP = 8;

interface Place {
  run: string;
  node: number;
}

/** One call, made again and again for the same result. */
export interface CallLoop extends Place {
  action: string;
  times: number;
  passed: boolean | null;
}

export interface ToolReport {
  tool: string;
  calls: number;
  errors: number;
  /** How the trials ended in which it failed at least once. */
  trials: Passes;
  /** Its errors, the most common first, each with one example. Figures are not compared. */
  kinds: (Place & { error: string; count: number })[];
}

/** The longest first. A cycle of several calls counts once, by the call that opens it. */
export function findLoops(trials: readonly Trial[]): CallLoop[] {
  const loops = trials.flatMap(({ run, passed, actions }) => {
    const places = groupBy([...actions.keys()], (at) => `${actions[at].key} ${actions[at].result}`);
    const streaks = places.flatMap(streaksOf).sort((a, b) => a[0] - b[0]);
    let coveredTo = -1;
    return streaks.flatMap((streak): CallLoop[] => {
      if (streak[0] < coveredTo) return [];
      coveredTo = streak[streak.length - 1];
      const first = actions[streak[0]];
      return [
        { run, node: first.node, action: describeAction(first), times: streak.length, passed },
      ];
    });
  });
  return loops.sort((a, b) => b.times - a.times);
}

export function describeLooping(trials: Passes): Phrase {
  const count = trials.passed + trials.failed + trials.unknown;
  const what = say(
    `made one call ${LOOP_TIMES} times or more, close together and for the same result`,
    `在短时间内把同一个调用做了 ${LOOP_TIMES} 次以上，且结果相同`,
  );
  if (count === 0) return say(`No trial ${what.en}.`, `没有试次${what.zh}。`);
  const { en, zh } = describePasses(trials);
  return say(
    `${counted(count, 'trial')} ${what.en}: ${en}.`,
    `有 ${count} 个试次${what.zh}：${zh}。`,
  );
}

function streaksOf(places: number[]): number[][] {
  const streaks: number[][] = [];
  places.forEach((place, i) => {
    if (i === 0 || place - places[i - 1] > LOOP_GAP) streaks.push([]);
    streaks[streaks.length - 1].push(place);
  });
  return streaks.filter(({ length }) => length >= LOOP_TIMES);
}

/** Those that fail most come first. */
export function reportOnTools(trials: readonly Trial[]): ToolReport[] {
  const calls = trials.flatMap((trial) => trial.actions.map((action) => ({ trial, action })));
  return groupBy(calls, ({ action }) => action.tool)
    .map((all): ToolReport => {
      const failed = all.filter(({ action }) => action.error !== undefined);
      const kinds = groupBy(failed, ({ action }) => kindOf(action)).sort(
        (a, b) => b.length - a.length,
      );
      return {
        tool: all[0].action.tool,
        calls: all.length,
        errors: failed.length,
        trials: countPasses([...new Set(failed.map(({ trial }) => trial))]),
        kinds: kinds.slice(0, 3).map(({ 0: { trial, action }, length: count }) => {
          return { run: trial.run, node: action.node, error: action.error!, count };
        }),
      };
    })
    .sort((a, b) => b.errors - a.errors || b.calls - a.calls);
}

function kindOf({ error = '' }: TrialAction): string {
  return error.replace(/\d+/g, '0').slice(0, 80);
}
