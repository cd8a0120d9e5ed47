import { say, type Example, type Language, type Phrase } from '@/lib/core';
import { DEFINITION_VERSION, writeDefinition, type Definition } from './definition';

function example(title: Phrase, language: Language, task: Omit<Definition, 'version'>): Example {
  return { title, language, input: writeDefinition({ version: DEFINITION_VERSION, ...task }) };
}

export const CUSTOM_EXAMPLES: Example[] = [
  example(say('Coaches for a school trip', '春游租车'), 'en', {
    problem:
      '130 pupils and 9 teachers go on a trip. A coach seats 52 and costs 340 euros; a minibus seats 16 and costs 130. What is the lowest cost, in euros?',
    stages: [
      { name: 'Seats', instruction: 'Count the seats that are needed.' },
      { name: 'Options', instruction: 'List the mixes of vehicles that seat everyone.' },
      { name: 'Cheapest', instruction: 'Price each mix and choose.' },
    ],
    checker: { kind: 'number', answer: 1020 },
  }),
  example(say('Who keeps the tortoise?', '谁养乌龟？'), 'en', {
    problem:
      'A baker, a nurse and a pilot each keep one pet: a cat, a parrot or a tortoise. The pilot keeps no bird. The baker keeps the pet with fur. Who keeps the tortoise?',
    checker: { kind: 'equals', answer: 'the pilot' },
  }),
  example(say('Coaches for a school trip', '春游租车'), 'zh', {
    problem:
      '130 名学生和 9 名老师去春游。大巴每辆 52 座，租金 1700 元；中巴每辆 16 座，租金 650 元。租车最少要花多少元？',
    stages: [
      { name: '座位', instruction: '算出一共需要多少个座位。' },
      { name: '方案', instruction: '列出能让所有人坐下的车辆组合。' },
      { name: '比价', instruction: '算出每种组合的租金，选出最便宜的。' },
    ],
    checker: { kind: 'number', answer: 5100 },
  }),
  example(say('Who keeps the tortoise?', '谁养乌龟？'), 'zh', {
    problem:
      '面包师、护士和飞行员各养一只宠物，分别是猫、鹦鹉和乌龟中的一种。飞行员不养鸟，面包师养的是会抓老鼠的那只。谁养乌龟？',
    checker: { kind: 'equals', answer: '飞行员' },
  }),
];
