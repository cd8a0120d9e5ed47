import { say } from '@/lib/core';
import { sumStage, type Script } from './script';

export const WORD_PROBLEMS: Script[] = [
  {
    title: say('Apples for the pies', '做派的苹果'),
    question: say(
      'A cook buys 5 bags of 8 apples and throws away 4 bruised ones. The rest are shared equally among 6 pies. How many apples go into each pie?',
      '厨师买了 5 袋苹果，每袋 8 个，扔掉了 4 个碰坏的。剩下的平均用来做 6 个派。每个派用几个苹果？',
    ),
    answer: '6',
    unit: say('apples', '个'),
    stages: [
      sumStage(say('Apples bought', '买来的苹果'), '5 * 8'),
      sumStage(say('Good apples', '完好的苹果'), '#1 - 4'),
      sumStage(say('Apples in each pie', '每个派用的苹果'), '#2 / 6'),
    ],
  },
  {
    title: say('The night bus', '夜班车'),
    question: say(
      'A bus sets off with 36 passengers. At the first stop a third of them get off and 9 get on. At the second stop 14 get off. How many passengers are left?',
      '一辆公交车载着 36 名乘客出发。第一站有三分之一的人下车，9 人上车。第二站有 14 人下车。车上还剩多少名乘客？',
    ),
    answer: '19',
    unit: say('passengers', '名'),
    stages: [
      sumStage(say('Off at the first stop', '第一站下车的人数'), '36 / 3'),
      sumStage(say('On board after it', '此后车上的人数'), '36 - #1 + 9'),
      sumStage(say('Left after the second stop', '第二站之后剩下的人数'), '#2 - 14'),
    ],
  },
  {
    title: say('The school play', '校园话剧'),
    question: say(
      'A school play sells 60 adult tickets at $15 and 75 child tickets at $8. The hall costs $300 to hire. How much money is left after paying for the hall?',
      '校园话剧卖出 60 张成人票，每张 15 元，又卖出 75 张儿童票，每张 8 元。租礼堂要 300 元。付完租金还剩多少钱？',
    ),
    answer: '1200',
    unit: say('dollars', '元'),
    stages: [
      sumStage(say('From adult tickets', '成人票收入'), '60 * 15'),
      sumStage(say('From child tickets', '儿童票收入'), '75 * 8'),
      sumStage(say('Takings', '总收入'), '#1 + #2'),
      sumStage(say('Left after the hall', '付完租金剩下的钱'), '#3 - 300'),
    ],
  },
  {
    title: say('The leaking tank', '漏水的水箱'),
    question: say(
      'A 500-litre tank holds 140 litres. A hose adds 15 litres a minute while a leak lets out 3 litres a minute. After how many minutes is the tank full?',
      '一个 500 升的水箱里已有 140 升水。水管每分钟注入 15 升，同时每分钟漏掉 3 升。多少分钟后水箱注满？',
    ),
    answer: '30',
    unit: say('minutes', '分钟'),
    stages: [
      sumStage(say('Litres missing', '还差的水量'), '500 - 140'),
      sumStage(say('Litres gained a minute', '每分钟净增的水量'), '15 - 3'),
      sumStage(say('Minutes needed', '需要的分钟数'), '#1 / #2'),
    ],
  },
  {
    title: say('The long novel', '长篇小说'),
    question: say(
      'A novel has 310 pages. A reader gets through 22 pages on each of 5 weekdays, and twice that daily amount on each of the 2 days of the weekend. How many pages are still unread?',
      '一本小说有 310 页。一位读者在 5 个工作日里每天读 22 页，周末 2 天每天读的页数是工作日的两倍。还有多少页没读？',
    ),
    answer: '112',
    unit: say('pages', '页'),
    stages: [
      sumStage(say('Read on weekdays', '工作日读的页数'), '22 * 5'),
      sumStage(say('Read at the weekend', '周末读的页数'), '22 * 2 * 2'),
      sumStage(say('Read in all', '一共读的页数'), '#1 + #2'),
      sumStage(say('Still unread', '没读的页数'), '310 - #3'),
    ],
  },
  {
    title: say('The garden fence', '菜园的篱笆'),
    question: say(
      'A garden is 14 metres long and 9 metres wide. It is fenced all round, except for a gate 2 metres wide. Fencing costs $7 a metre. What does the fence cost?',
      '一块菜园长 14 米、宽 9 米，除了一扇 2 米宽的门，四周都要围上篱笆。篱笆每米 7 元。一共要花多少钱？',
    ),
    answer: '308',
    unit: say('dollars', '元'),
    stages: [
      sumStage(say('Length and width together', '长与宽之和'), '14 + 9'),
      sumStage(say('All the way round', '周长'), '#1 * 2'),
      sumStage(say('Metres of fence', '篱笆的长度'), '#2 - 2'),
      sumStage(say('Cost', '费用'), '#3 * 7'),
    ],
  },
  {
    title: say('The coat in the sale', '打折的大衣'),
    question: say(
      'A coat costs $240. In a sale it is 25% off, and a voucher takes a further $18 off. It is paid for in 3 equal instalments. How much is each instalment?',
      '一件大衣原价 240 元，促销降价 25%，再用一张 18 元的代金券。余款分 3 期等额付清。每期付多少钱？',
    ),
    answer: '54',
    unit: say('dollars', '元'),
    stages: [
      sumStage(say('The discount', '降价的金额'), '240 / 4'),
      sumStage(say('To pay', '应付的金额'), '240 - #1 - 18'),
      sumStage(say('Each instalment', '每期的金额'), '#2 / 3'),
    ],
  },
  {
    title: say('Two cyclists', '两个骑车人'),
    question: say(
      'Two cyclists are 117 km apart on one road. The first sets off at 18 km/h. An hour later the second rides towards her at 15 km/h. How many hours does the second ride before they meet?',
      '两人在同一条路上相距 117 千米。甲以每小时 18 千米的速度骑车出发，一小时后乙以每小时 15 千米的速度迎面骑来。乙骑多少小时后两人相遇？',
    ),
    answer: '3',
    unit: say('hours', '小时'),
    stages: [
      sumStage(say('The gap when the second starts', '乙出发时两人的距离'), '117 - 18'),
      sumStage(say('The gap closed each hour', '每小时缩短的距离'), '18 + 15'),
      sumStage(say('Hours until they meet', '相遇所需的小时数'), '#1 / #2'),
    ],
  },
  {
    title: say('Eggs for the market', '赶集的鸡蛋'),
    question: say(
      'A farm has 13 hens, and each lays 6 eggs a week. In 4 weeks the family eats 48 eggs, and packs the rest in boxes of 12. How many boxes do they fill?',
      '农场有 13 只母鸡，每只每周下 6 个蛋。4 周里家里吃掉 48 个，其余的每 12 个装一盒。能装满多少盒？',
    ),
    answer: '22',
    unit: say('boxes', '盒'),
    stages: [
      sumStage(say('Eggs a week', '每周的鸡蛋'), '13 * 6'),
      sumStage(say('Eggs in all', '鸡蛋总数'), '#1 * 4'),
      sumStage(say('Eggs to pack', '要装盒的鸡蛋'), '#2 - 48'),
      sumStage(say('Boxes', '盒数'), '#3 / 12'),
    ],
  },
  {
    title: say('The last test', '最后一次测验'),
    question: say(
      'A student scored 78, 85 and 69 in three tests. What must she score in the fourth to average 80 over all four?',
      '一名学生三次测验分别得了 78 分、85 分和 69 分。第四次要得多少分，四次的平均分才是 80 分？',
    ),
    answer: '88',
    unit: say('points', '分'),
    stages: [
      sumStage(say('Points needed in all', '需要的总分'), '80 * 4'),
      sumStage(say('Points so far', '已有的总分'), '78 + 85 + 69'),
      sumStage(say('Points still needed', '还需要的分数'), '#1 - #2'),
    ],
  },
];
