import { say, type Example } from '@/lib/core';

export const WRITING_EXAMPLES: Example[] = [
  {
    title: say('Four unrelated endings', '四个不相干的结尾句'),
    language: 'en',
    input:
      'The lighthouse keeper had never learned to swim. Nobody ordered the soup twice. A violin is a poor thing to dig with. By Thursday the bees had made up their minds.',
  },
  {
    title: say('A museum label', '博物馆展签'),
    language: 'en',
    input:
      'Write the label that a museum in the year 2400 puts beside a supermarket trolley. Keep it under 150 words, and let the curators be confidently wrong.',
  },
  {
    title: say('Four unrelated endings', '四个不相干的结尾句'),
    language: 'zh',
    input:
      '守灯塔的人一直没学会游泳。那碗汤从来没有人点过第二次。小提琴实在不适合用来挖土。到了星期四，蜜蜂们终于拿定了主意。',
  },
  {
    title: say('A farewell to a bus route', '告别一条公交线'),
    language: 'zh',
    input:
      '请写一篇三百字以内的短文，告别一条即将停运的公交线路。\n结尾句：\n司机记得每一个不用报站的人。\n末班车那天没有晚点。',
  },
];
