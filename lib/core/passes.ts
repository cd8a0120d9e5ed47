import { counted, say, type Phrase } from './phrase';
import type { Passes } from './thought';

/** "1 of 4 passed". */
export function describePasses({ passed, failed, unknown }: Passes): Phrase {
  const judged = passed + failed;
  if (judged === 0) {
    return say(`${counted(unknown, 'trial')}, no verdict`, `${unknown} 个试次，没有判定`);
  }
  const rest = unknown > 0 ? say(`, ${unknown} unknown`, `，${unknown} 个未知`) : say('', '');
  return say(
    `${passed} of ${judged} passed${rest.en}`,
    `${judged} 个试次中 ${passed} 个通过${rest.zh}`,
  );
}
