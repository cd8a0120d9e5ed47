import { describeCases } from './testing/pairs';

const tex = String.raw;

describeCases('names', [
  [
    'Paris',
    {
      same: [
        'paris.',
        'It is Paris',
        '"Paris"',
        'The capital of France is Paris.',
        'Paris is the capital.',
        'Paris, France',
      ],
      different: ['It is not Paris', 'not Paris', 'London', 'Paris or London'],
      unknown: ['Paris, Texas'],
    },
  ],
  ['Paris, France', { different: ['Paris, Texas'] }],
  ['巴黎', { same: ['首都是巴黎', '法国巴黎'] }],
  ['PostgreSQL 16', { different: ['MySQL 16', 'PostgreSQL 15'], unknown: ['16'] }],
  ['Apollo 11', { different: ['Gemini 11'] }],
  ['CO2', { different: ['H2O'] }],
  ['C++', { different: ['C'] }],
  ['yes', { same: ['Yes, it is.', '是的'], different: ['No.'] }],
  [['Rome', 'Roma'], { same: ['Rome', 'Roma'], different: ['Milan'] }],
]);

describeCases('times and dates', [
  ['9 am', { same: ['9:00 a.m.', '09:00', '上午九点'], different: ['9 pm'], unknown: ['9'] }],
  ['3 March', { same: ['March 3rd', '3月3日'], different: ['3 April'], unknown: ['3'] }],
]);

describeCases('choices', [
  ['B', { same: ['B) 42', '(b)', 'Option B', '选B'], different: ['C', 'B or C'], unknown: ['42'] }],
  [
    'B',
    { same: ['42', 'B. 42', 'forty-two'], different: ['41', '7'], unknown: ['B) 41'] },
    { choices: ['41', '42'] },
  ],
]);

describeCases('whole replies', [
  [
    '9 eggs at $2 make $18.\n#### 18',
    {
      same: [
        '9 * 2 = 18\nA: 18',
        tex`So it is $\boxed{18}$.`,
        'Answer: 18\nShe sells 9 eggs at $2.',
      ],
      different: ['18 eggs are laid.\nA: 9'],
      unknown: [
        'Answer: 18\nWait, no: 19.',
        'She sells 9 eggs.\nEach is $2, and so she now makes 18',
      ],
    },
  ],
]);
