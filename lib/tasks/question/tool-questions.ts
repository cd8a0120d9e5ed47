import { say, type Phrase } from '@/lib/core';
import { sumStage, type Script, type ScriptStage } from './script';

function travel(about: Phrase, way: 'back' | 'forward', year: string, years: string): ScriptStage {
  return { about, tool: `travel_${way}`, args: { year, years } };
}

function findProduct(query: Phrase): ScriptStage {
  const about = say(`What the shop calls its ${query.en}`, `商店里${query.zh}的名称`);
  return { about, tool: 'search_products', args: { query }, finds: query };
}

function lookUp(what: 'price' | 'stock' | 'sales', product: Phrase): ScriptStage {
  const zh = { price: '单价', stock: '库存', sales: '销量' }[what];
  const about = say(`The ${what} of the ${product.en}`, `${product.zh}的${zh}`);
  return { about, tool: `get_${what}`, args: { product } };
}

function findArticle(title: Phrase): ScriptStage {
  const about = say(`The article on ${title.en}`, `关于${title.zh}的条目`);
  return { about, tool: 'wikipedia_search', args: { query: title }, finds: title };
}

function read(about: Phrase, title: Phrase): ScriptStage {
  return { about, tool: 'wikipedia_summary', args: { title } };
}

const KETTLE = say('steel kettle', '不锈钢水壶');
const LAMP = say('desk lamp', '台灯');
const TOWER = say('Eiffel Tower', '埃菲尔铁塔');
const EVEREST = say('Mount Everest', '珠穆朗玛峰');

export const TOOL_QUESTIONS: Script[] = [
  {
    title: say('Time travel: there and back', '时间旅行：一去一回'),
    question: say(
      'A time traveller leaves 2025 and goes back 137 years, then forward 48 years. In which year does she arrive?',
      '一位时间旅行者从 2025 年出发，先回到 137 年前，再前往 48 年后。她到达了哪一年？',
    ),
    answer: '1936',
    stages: [
      travel(say('The year after going back', '回到过去后的年份'), 'back', '2025', '137'),
      travel(say('The year after going forward', '前往未来后的年份'), 'forward', '#1', '48'),
    ],
  },
  {
    title: say('Time travel: three hops', '时间旅行：三次跳跃'),
    question: say(
      'A time machine starts in 1990. It hops forward 12 years for each of its 7 batteries, and then goes back 260 years. In which year does it stop?',
      '一台时间机器从 1990 年出发。它有 7 块电池，每块让它前进 12 年；电池用完后又倒退了 260 年。它停在哪一年？',
    ),
    answer: '1814',
    stages: [
      sumStage(say('Years that the batteries give', '电池能前进的年数'), '12 * 7'),
      travel(say('The year after going forward', '前往未来后的年份'), 'forward', '1990', '#1'),
      travel(say('The year after going back', '回到过去后的年份'), 'back', '#2', '260'),
    ],
  },
  {
    title: say('Shop: a kettle and four mugs', '商店：一个水壶和四个杯子'),
    question: say(
      'What do one kettle and 4 clay mugs cost together in the shop?',
      '在商店里买一个水壶和 4 个陶土杯子，一共要多少钱？',
    ),
    answer: '70',
    unit: say('dollars', '元'),
    stages: [
      findProduct(say('kettle', '水壶')),
      lookUp('price', KETTLE),
      lookUp('price', say('clay mug', '陶土杯子')),
      sumStage(say('The bill', '总价'), '#2 + 4 * #3'),
    ],
  },
  {
    title: say('Shop: selling every lamp', '商店：卖光台灯'),
    question: say(
      'How much will the shop have taken for desk lamps, counting last month’s sales, once it has also sold all those in stock?',
      '算上上个月的销量，等库存的台灯也全部卖完，商店靠台灯一共收入多少钱？',
    ),
    answer: '3915',
    unit: say('dollars', '元'),
    stages: [
      lookUp('sales', LAMP),
      lookUp('stock', LAMP),
      lookUp('price', LAMP),
      sumStage(say('Lamps in all', '台灯总数'), '#1 + #2'),
      sumStage(say('Takings', '总收入'), '#4 * #3'),
    ],
  },
  {
    // An agent that will not give up searches for ever, which is what the loop guard is for.
    title: say('Shop: something it does not sell', '商店：没有的商品'),
    question: say('How many umbrellas does the shop have in stock?', '商店里有多少把雨伞的库存？'),
    answer: '0',
    stages: [
      findProduct(say('umbrella', '雨伞')),
      sumStage(say('It sells none, so the stock is', '商店不卖雨伞，所以库存是'), '0'),
    ],
  },
  {
    title: say('Encyclopedia: two landmarks', '百科：两座地标'),
    question: say(
      'How many years after the Eiffel Tower was finished did the Sydney Opera House open?',
      '悉尼歌剧院启用比埃菲尔铁塔建成晚多少年？',
    ),
    answer: '84',
    unit: say('years', '年'),
    stages: [
      findArticle(TOWER),
      read(say('The year the tower was finished', '铁塔建成的年份'), TOWER),
      read(
        say('The year the opera house opened', '歌剧院启用的年份'),
        say('Sydney Opera House', '悉尼歌剧院'),
      ),
      sumStage(say('Years between them', '相隔的年数'), '#3 - #2'),
    ],
  },
  {
    title: say('Encyclopedia: two mountains', '百科：两座山'),
    question: say(
      'By how many metres is Mount Everest higher than Mount Fuji?',
      '珠穆朗玛峰比富士山高多少米？',
    ),
    answer: '5073',
    unit: say('metres', '米'),
    stages: [
      findArticle(EVEREST),
      read(say('The height of Everest', '珠穆朗玛峰的高度'), EVEREST),
      read(say('The height of Fuji', '富士山的高度'), say('Mount Fuji', '富士山')),
      sumStage(say('The difference', '高度差'), '#2 - #3'),
    ],
  },
];
