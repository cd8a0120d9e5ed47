import { say } from '@/lib/core';
import { inDigits } from './numerals';
import { readQuantity } from './quantity';
import { comparedAs, SAYS_MORE, type Reader } from './result';

/** A date, a time of day, or both. A part that is not given is missing. */
type Moment = Partial<
  Record<'year' | 'month' | 'day' | 'weekday' | 'seconds' | 'zone', number | string>
>;

const MONTHS =
  'jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?'.split(
    ' ',
  );
const WEEKDAYS =
  'mon(?:day)? tue(?:s|sday)? wed(?:nesday)? thu(?:rs|rsday)? fri(?:day)? saturday sunday'.split(
    ' ',
  );
const MONTH = `(${MONTHS.join('|')})\\b\\.?`;
const DAY = '(\\d{1,2})(?:st|nd|rd|th)?\\b';
const YEAR = '(?:,? (\\d{4})\\b)?';
const HALF_DAY = 12 * 3600;

const placeIn = (names: string[], word: string): number =>
  names.findIndex((name) => new RegExp(`^${name}$`).test(word)) + 1;
const date = (year?: string, month?: string, day?: string): Moment => ({
  ...(year && { year: Number(year) }),
  ...(month && { month: Number(month) || placeIn(MONTHS, month) }),
  ...(day && { day: Number(day) }),
});
const clock = (hour: string, minute = '0', second = '0'): number =>
  Number(hour) * 3600 + Number(minute) * 60 + Number(second);
const inHalf = (seconds: number, late: boolean): Moment[] => [
  { seconds: (seconds % HALF_DAY) + (late ? HALF_DAY : 0) },
];

/** Each form gives its readings, the likeliest first. */
const FORMS: [RegExp, (...found: string[]) => Moment[]][] = [
  [/(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)t?/, (y, m, d) => [date(y, m, d)]],
  [
    /(\d\d?)[-/.](\d\d?)[-/.](\d{4})/,
    (a, b, y) => [date(y, a, b), date(y, b, a)].filter(({ month }) => Number(month) <= 12),
  ],
  [/(?:(\d{4}) ?年 ?)?(\d\d?) ?月份?(?: ?(\d\d?) ?[日号])?/, (y, m, d) => [date(y, m, d)]],
  [new RegExp(`\\b${DAY}(?: of)?[ -]${MONTH}${YEAR}`), (d, m, y) => [date(y, m, d)]],
  [new RegExp(`\\b${MONTH}(?: (?:the )?${DAY}(?!:))?${YEAR}`), (m, d, y) => [date(y, m, d)]],
  [new RegExp(`\\b(${WEEKDAYS.join('|')})\\b`), (name) => [{ weekday: placeIn(WEEKDAYS, name) }]],
  [
    /(?:星期|周|礼拜)([一二三四五六日天1-6])/,
    (day) => [{ weekday: Number(day) || '一二三四五六'.indexOf(day) + 1 || 7 }],
  ],
  [/(?:12(?::00)? )?\b(noon|midday|midnight)\b/, (name) => inHalf(0, name !== 'midnight')],
  [
    /\b(\d\d?)(?:[:.](\d\d)(?::(\d\d))?)?(?: o'clock)? ?(?:([ap])\.? ?m\b\.?|in the (morning|afternoon|evening))/,
    (h, m, s, half, part) => inHalf(clock(h, m, s), half ? half === 'p' : part !== 'morning'),
  ],
  [
    /(凌晨|早上|早晨|上午|中午|下午|傍晚|晚上) ?(\d\d?) ?[点时:](?:(半)|(\d\d?) ?分?|[整钟])?/,
    (part, h, half, m) => {
      const late =
        part === '中午' ? h !== '11' : /下午|晚/.test(part) && !(part === '晚上' && h === '12');
      return inHalf(clock(h, half ? '30' : m), late);
    },
  ],
  [/\b([012]?\d):([0-5]\d)(?::([0-5]\d))?\b/, (h, m, s) => eitherHalf(h, clock(h, m, s))],
  [
    /(\d\d?)(?: o'clock|点(?:(半)|(\d\d?)分|[整钟])?)/,
    (h, half, m) => eitherHalf(h, clock(h, half ? '30' : m)),
  ],
  [
    /\b(half|quarter) (past|to) (\d\d?)\b/,
    (part, side, h) =>
      eitherHalf(h, clock(h) + (part === 'half' ? 1800 : 900) * (side === 'to' ? -1 : 1)),
  ],
  [/\b(utc|gmt|[ecmp][sd]?t|cet|bst|jst)\b/, (zone) => [{ zone }]],
];

/** "9:30" may be in the evening, where "09:30" and "21:30" are plain. */
function eitherHalf(hour: string, seconds: number): Moment[] {
  const plain = hour.startsWith('0') || Number(hour) > 12;
  return plain ? [{ seconds }] : [{ seconds }, { seconds: (seconds + HALF_DAY) % (2 * HALF_DAY) }];
}

/** Every reading of a text that is a moment and nothing more. */
export function readMoment(tidied: string): Moment[] | undefined {
  let text = inDigits(tidied.replace(/(?<=[一二三四五六七八九十两])点/, ' 点 '))
    .toLowerCase()
    .replace(' 点 ', '点');
  let readings: Moment[] = [{}];
  for (const [form, read] of FORMS) {
    const found = form.exec(text);
    if (!found) continue;
    const parts = read(...found.slice(1));
    if (parts.some((part) => Object.keys(part).some((key) => key in readings[0]))) return undefined;
    readings = readings.flatMap((known) => parts.map((part) => ({ ...known, ...part })));
    if (readings.length === 0) return undefined;
    text = text.replace(form, ' ');
  }
  const whole = /^(?:[ ,]|\b(?:at|on|in|the)\b|在)*$/.test(text);
  return whole && Object.keys(readings[0]).some((key) => key !== 'zone') ? readings : undefined;
}

export const compareMoments: Reader = (given, expected) => {
  const [as, bs] = [given, expected].map(readMoment);
  if (!as && !bs) return undefined;
  if (!as || !bs) {
    // A bare 9 may mean nine o'clock, and 1889 the year of a date.
    const [moments, other] = as ? [as, expected] : [bs!, given];
    // And 2:30 may be a length of time.
    if (/^\d+:\d\d$/.test(as ? given : expected) && readQuantity(other)?.units[0]?.kind === 'time')
      return SAYS_MORE;
    const figure = /^(\d+)年?$/.exec(inDigits(other))?.[1];
    const hours = moments.map(({ seconds }) => (Number(seconds) / 3600) % 12 || (seconds && 12));
    const parts = [...hours, moments[0].year, moments[0].month, moments[0].day];
    return figure && parts.includes(Number(figure)) ? SAYS_MORE : undefined;
  }
  const kind = 'seconds' in bs[0] ? say('times', '时刻') : say('dates', '日期');
  const matches = as.flatMap((a) => bs.map((b) => match(a, b)));
  if (matches.every((it) => it === false)) return comparedAs(kind, false);
  // 3/4/2020 is in March or in April, unless both answers are written so.
  const unsure = (readings: Moment[]): boolean => new Set(readings.map((it) => it.month)).size > 1;
  const sure = unsure(as) === unsure(bs) && matches[0] === true;
  return comparedAs(kind, sure || undefined);
};

function match(a: Moment, b: Moment): boolean | undefined {
  const keys = Object.keys({ ...a, ...b }) as (keyof Moment)[];
  const shared = keys.filter((key) => key in a && key in b);
  const differing = shared.filter((key) => a[key] !== b[key]);
  if (differing.length > 0) return differing.includes('zone') && differing.length > 1 && undefined;
  // A whole date says its weekday.
  const open = keys.filter(
    (key) => !shared.includes(key) && !(key === 'weekday' && shared.includes('day')),
  );
  return open.length === 0 || undefined;
}
