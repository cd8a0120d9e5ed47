import { costOf, inField, InputError, say, usageOf, type Usage } from '@/lib/core';
import type { Environment } from '@/lib/engine';
import { allLanded } from '@/lib/runner';
import { decide } from './contests';
import { Asker, type Limits } from './grading/asker';
import { casesAmong } from './grading/cases';
import { judgeCases, planJudge, type Judge } from './grading/judge';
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
  trial: Judge & Limits,
  environment: Environment,
): Promise<PinCheck> {
  // No reply comes from the shared journal: a check is of the model as it is today.
  const asker = Asker.inMemory(trial);
  // Every pin is read before the first call is paid for.
  const cases = pins.map((pin, index) => {
    const tree = inField(`pins.${index}`, () => readable(pin));
    return { pin, tree, plan: planJudge(tree.spec, trial, environment) };
  });
  const results = await allLanded(
    cases.map(async ({ pin, tree, plan }): Promise<PinResult> => {
      const rivals = pin.rivals.map((id) => tree.thoughts[id]);
      const judged = await judgeCases(casesAmong(tree, rivals), { asker, plan });
      const scores = judged.map(({ score }) => score);
      const place = pin.rivals.indexOf(pin.node);
      const fate = decide(pin.rule, scores)[place] ? 'kept' : 'cut';
      const { input, expect } = pin;
      const passed = scores[place] !== null && fate === expect;
      return { input, text: rivals[place].text, expect, score: scores[place], passed };
    }),
  ).finally(() => asker.close());
  const passed = results.filter((result) => result.passed).length;
  const spent = { usage: usageOf(asker.spent), cost: costOf(asker.spent) };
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
