import { say, type Example } from '@/lib/core';
import { slotName } from './slots';

function game(clues: string[], grid: string): string {
  return [...clues.map((clue, slot) => `${slotName(slot)}. ${clue}`), grid].join('\n');
}

const TEN_WORDS = 'SCENT CANOE ARSON ROUSE FLEET';

export const CROSSWORD_EXAMPLES: Example[] = [
  {
    title: say('Ten different words', '十个不同的单词'),
    language: 'en',
    input: game(
      [
        'What a bloodhound follows',
        'A narrow boat moved with a paddle',
        'The crime of setting a building alight',
        'To wake someone from sleep',
        'Ships that sail under one command',
        'Wool worn around the neck',
        'A song for Christmas',
        'To follow as a result',
        'A loop of rope that tightens when pulled',
        'A principle that a group holds true',
      ],
      TEN_WORDS,
    ),
  },
  {
    title: say('The same across and down', '横竖相同'),
    language: 'en',
    input: game(
      [
        'It pumps the blood',
        'A glowing piece of a dying fire',
        'To treat cruelly',
        'What oozes from a cut pine',
        'The way a graph is heading',
        'The red suit that is not a diamond',
        'A coal that is still warm in the morning',
        'A misuse, as of power',
        'Amber was once this',
        'A passing fashion',
      ],
      'HEART EMBER ABUSE RESIN TREND',
    ),
  },
  {
    title: say('Chinese clues, English words', '中文提示，英文单词'),
    language: 'zh',
    input: game(
      [
        '气味；香味',
        '独木舟',
        '纵火罪',
        '唤醒',
        '舰队',
        '围巾',
        '圣诞颂歌',
        '接着发生',
        '绳套',
        '信条',
      ],
      TEN_WORDS,
    ),
  },
];
