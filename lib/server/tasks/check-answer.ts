import { checkAnswer, type Pair } from '@/lib/answers';

export function checkPair(pair: Pair): ReturnType<typeof checkAnswer> {
  return checkAnswer(...pair);
}
