import { costOf, inField, InputError, say, usageOf, type Usage } from '@/lib/core';
import type { Environment } from '@/lib/engine';
import { allLanded } from '@/lib/runner';
import { decide } from './contests';
import { Bench, planTrial, type Trial } from './experiments/bench';
import { treeOfPin, type Pin } from './pins';

interface PinResult {
  input: string;
  text: string;
  expect: Pin['expect'];
  score: number | null;
  passed: boolean;
}

export interface PinCheck {
  passed: number;
  failed: number;
  results: PinResult[];
  usage: Usage;
  cost: number | null;
}

/** Scores each pin among its rivals. A pin whose score cannot be read fails. */
export async function checkPins(
  pins: Pin[],
  trial: Trial,
  environment: Environment,
): Promise<PinCheck> {
  const bench = Bench.inMemory(trial);
  // Every pin is read before the first call is paid for.
  const cases = pins.map((pin, index) => {
    const tree = inField(`pins.${index}`, () => readable(pin));
    return { pin, tree, plan: planTrial(pin, trial, environment) };
  });
  const results = await allLanded(
    cases.map(async ({ pin, tree, plan }): Promise<PinResult> => {
      const rivals = pin.rivals.map((id) => tree.thoughts[id]);
      const scores = (await bench.judge(plan, tree, rivals)).map(({ score }) => score);
      const place = pin.rivals.indexOf(pin.node);
      const fate = decide(pin.rule, scores)[place] ? 'kept' : 'cut';
      const { input, expect } = pin;
      const passed = scores[place] !== null && fate === expect;
      return { input, text: rivals[place].text, expect, score: scores[place], passed };
    }),
  );
  const passed = results.filter((result) => result.passed).length;
  const spent = { usage: usageOf(bench.spent), cost: costOf(bench.spent) };
  return { passed, failed: results.length - passed, results, ...spent };
}

function readable(pin: Pin): ReturnType<typeof treeOfPin> {
  const { rivals, node, thoughts } = pin;
  if (rivals.includes(node) && rivals.every((id) => id < thoughts.length)) return treeOfPin(pin);
  throw new InputError(
    say(
      '"node" must be one of "rivals", and each of those the id of one of "thoughts".',
      'node 必须在 rivals 之中，而 rivals 必须都是 thoughts 中的编号。',
    ),
  );
}
