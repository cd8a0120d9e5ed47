import { describeCases } from './testing/pairs';

const tex = String.raw;

describeCases('numbers', [
  [
    '6',
    {
      same: [
        '6.0',
        'six apples',
        '六个',
        '一共六个苹果',
        '**6**',
        'The answer is 6.',
        '６',
        tex`\boxed{6}`,
        'She has 6 apples left.',
        '2 * 3 = 6',
        '6 (2 times 3)',
        'x = 6',
        '3!',
        'The 3 boys get **6** each',
      ],
      different: [
        '16',
        '6.5',
        '-6',
        'not 6',
        '6 or 7',
        'more than 6',
        '',
        'I cannot tell',
        'Something else',
      ],
      unknown: ['Maybe 6', 'half of 6'],
    },
  ],
  [
    '1200',
    {
      same: [
        '$1,200',
        '1,200.00 dollars',
        'one thousand two hundred',
        '一千二百元',
        '一千二',
        '1.2e3',
        tex`1{,}200`,
        tex`1,\!200`,
        '1 200',
      ],
    },
  ],
  ['105', { same: ['one hundred and five', '一百零五'] }],
  ['1889', { same: ['一八八九年', 'in 1889', '1889年'] }],
  ['0.5', { same: ['1/2', '.5', tex`\frac{1}{2}`, '零点五', '½', 'one half', '二分之一', '50%'] }],
  ['-3', { same: ['−3', 'minus three', '负三', '-$3'] }],
  ['25000', { same: ['2.5万', '两万五千', 'twenty-five thousand', '25k'] }],
  ['4', { different: ['四川'] }],
  ['3', { different: ['张三', tex`3\sqrt{13}`, '3 million'] }],
  ['2', { different: [tex`2\pi`, '2x', '2^{2}'] }],
  ['5', { different: ['5!'], unknown: ['5m'] }],
  ['10.5', { different: [tex`2\frac{1}{2}`] }],
  ['2.5', { same: [tex`2\frac{1}{2}`, '2 1/2', '2½', 'two and a half'], unknown: ['2,5'] }],
  ['-0.5', { same: [tex`\frac{-1}{2}`] }],
  ['1/2', { same: [tex`\frac12`] }],
  ['1500', { same: [tex`1.5 \times 10^{3}`] }],
  [
    '1/3',
    { same: ['0.333333', tex`0.\overline{3}`], different: ['0.3', '0.34'], unknown: ['0.33'] },
  ],
  ['12345678901234567890123', { different: ['12345678901234567890124'] }],
]);

describeCases('units', [
  ['12', { same: [tex`12 \text{ cm}^2`, '12°', tex`12\%`] }],
  ['90', { same: ['90 minutes'], unknown: ['1.5 hours'] }],
  ['90', { same: ['1.5 hours'], different: ['90 hours'] }, { question: 'How many minutes is it?' }],
  ['6 minutes', { same: ['360 s', '6分钟'], different: ['6 hours', '6 km'] }],
  [
    '3 apples',
    { same: ['3', 'three apples'], different: ['3 oranges'], unknown: ['3 red apples'] },
  ],
  ['0.25', { same: ['25%', '百分之二十五'], unknown: ['0.25%', '0,25'] }],
]);

describeCases('expressions', [
  [tex`3\sqrt{13}`, { same: [tex`\sqrt{117}`, '3√13', '3*sqrt(13)'], unknown: ['10.82'] }],
  ['O(n^2)', { same: ['O(n²)'], different: ['O(2^n)'] }],
  ['x = 3', { same: ['3', '3 = x'], different: ['y = 3'], unknown: ['2x = 6'] }],
  ['(2,5]', { same: [tex`2 < x \le 5`], different: ['[2,5)', '(2,5)'] }],
  [tex`(3, \frac{\pi}{2})`, { same: [tex`\left(3, \pi/2\right)`], different: [tex`(3, \pi)`] }],
]);
