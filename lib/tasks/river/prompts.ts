import { counted, type Language, type Problem } from '@/lib/core';
import { statePrompts } from '@/lib/reasoning';
import { itemsOn, type Banks } from './crossings';
import type { Puzzle } from './input';
import type { RiverSide } from './read-crossing';

type Wording = Pick<
  Problem<Banks>,
  'statement' | 'stepFormat' | 'answerFormat' | 'prompts' | 'show'
>;

export function riverWording(puzzle: Puzzle, language: Language): Wording {
  return { ...(language === 'zh' ? chinese : english)(puzzle), prompts: statePrompts(language) };
}

function english(puzzle: Puzzle): Wording {
  const pairs = puzzle.conflicts.map((pair) => pair.join(' with ')).join('; ');
  const rule = pairs && ` These must never be left on a bank without the farmer: ${pairs}.`;
  const bank = (banks: Banks, side: RiverSide): string =>
    [...(banks.boat === side ? ['farmer'] : []), ...itemsOn(puzzle, banks, side)].join(', ') ||
    'empty';
  return {
    statement: `A farmer must get these from the left bank of a river to the right: ${puzzle.items.join(', ')}. The boat moves only with the farmer in it, and takes at most ${counted(puzzle.capacity, 'item')} as well.${rule}`,
    stepFormat:
      'A step is one crossing from the bank where the farmer is. Write it as "Take the … across", "Bring the … back", "Cross alone" or "Return alone".',
    answerFormat:
      'List every crossing in order, separated by semicolons: Take the … across; Return alone; …',
    show: (banks) => `Left bank: ${bank(banks, 'left')}. Right bank: ${bank(banks, 'right')}.`,
  };
}

function chinese(puzzle: Puzzle): Wording {
  const pairs = puzzle.conflicts.map((pair) => pair.join('和')).join('；');
  const rule = pairs && `农夫不在场时，这些不能留在同一岸：${pairs}。`;
  const bank = (banks: Banks, side: RiverSide): string =>
    [...(banks.boat === side ? ['农夫'] : []), ...itemsOn(puzzle, banks, side)].join('、') || '空';
  return {
    statement: `农夫要把${puzzle.items.join('、')}从河的左岸运到右岸。船只能由农夫来划，每次最多再带 ${puzzle.capacity} 样东西。${rule}`,
    stepFormat:
      '一步就是从农夫所在的岸出发渡一次河。写成“带…过河”“带…返回”“独自过河”或“独自返回”。',
    answerFormat: '按顺序写出每一次渡河，用分号隔开：带…过河；独自返回；…',
    show: (banks) => `左岸：${bank(banks, 'left')}。右岸：${bank(banks, 'right')}。`,
  };
}
