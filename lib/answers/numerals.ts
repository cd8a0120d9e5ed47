const SMALL = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen ' +
  'fifteen sixteen seventeen eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const ORDINALS =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ');
const HAN_DIGITS = '零一二三四五六七八九';
const [FORMAL, USUAL] = ['两〇壹贰叁肆伍陆柒捌玖拾佰仟', '二零一二三四五六七八九十百千'];
const DIGITS = new Map([
  ...SMALL.map((word, i) => [word, i] as const),
  ...TENS.map((word, i) => [word, 20 + 10 * i] as const),
  ...Array.from(HAN_DIGITS, (sign, i) => [sign, i] as const),
]);
const SCALES = new Map(
  Object.entries({
    ...{ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 },
    ...{ 十: 10, 百: 100, 千: 1e3, 万: 1e4, 亿: 1e8 },
  }),
);

const SCALE = '(?:dozen|hundred|thousand|million|billion|trillion)';
const ONES = `(?:${SMALL.slice(1, 10).join('|')})`;
const BELOW_100 = `(?:(?:${TENS.join('|')})(?:[ -]${ONES})?|${SMALL.join('|')})\\b`;
const ENGLISH = new RegExp(
  `(?<![\\w.])(?:(?:(?:${BELOW_100}|a|\\d+(?:\\.\\d+)?)(?: ${SCALE}\\b)+(?:,? (?:and )?(?=${BELOW_100}))?)+(?:${BELOW_100})?|${BELOW_100})`,
  'gi',
);
const PARTS = `half|halves|quarter|${ORDINALS.slice(2).join('|')}`;
const SHARE = new RegExp(`\\b(?:(\\d+) and )?(a|\\d+)[ -](${PARTS})s?\\b`, 'gi');
/** "The red one" and "no one" count nothing. */
const PRONOUN = /\b(?:(?:the|this|that|which)(?: (?!is|was)\w+)?|no|any|every|each) $/i;

const HAN =
  /(?:[零一二三四五六七八九十]|\d+(?:\.\d+)?(?= ?[十百千万亿](?![米克瓦帕焦卡])))(?: ?[十百万亿]| ?千(?![米克瓦帕焦卡])|[零一二三四五六七八九]|(?<=[百千万亿])\d+)*(?:点[零一二三四五六七八九]+(?![十分刻零一二三四五六七八九])[万亿]?)?/g;
/** 三亚 and 四川 are names. A numeral is a number when it stands alone or has a measure word. */
const MEASURE =
  /^(?:$|[^\p{sc=Han}]|[个只本元块角年月日号天周岁人名位件张条辆棵颗支次米克斤吨升页倍度秒盒箱袋瓶杯台把枚头匹层种点分时又比或和到]|小时|公[里斤顷]|[厘毫千][米克升]|[美欧]元|[平立]方|摄氏)/u;
const BEFORE_NUMBER = /^$|[^\p{sc=Han}]|[是为有共得于约剩下负之第或和到比点月]/u;

/** The text with each number in plain digits: 1,200, 2 1/2, 1.2 million, six, 三分之一. */
export function inDigits(text: string): string {
  if (/^[([]\d+,\d{3}[)\]]$/.test(text)) return text;
  const figures = text
    .replace(
      /(?<![\d.]|\d,)[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+|(?:,\d\d)+,\d{3})(?![\d/]|,\d)/g,
      (figure) => figure.replace(/[, ]/g, ''),
    )
    .replace(/(?<![\d./^])(\d+)(?: | and |又)(\d+)\/(\d+)(?![\d.])/g, (all, whole, top, bottom) =>
      +top < +bottom ? `(${whole}+${top}/${bottom})` : all,
    );
  return chinese(english(figures));
}

function english(text: string): string {
  return text
    .replace(ENGLISH, (words: string, at: number) => {
      if (/^one$/i.test(words) && PRONOUN.test(text.slice(0, at))) return words;
      return String(addUp(words.toLowerCase().split(/[ ,-]+/), 1e3));
    })
    .replace(
      /\b(\d+) point((?: \d+)+)\b/gi,
      (_, whole, part) => `${whole}.${part.replaceAll(' ', '')}`,
    )
    .replace(SHARE, (_, whole = '0', top: string, name: string) => {
      const bottom = /^h/i.test(name) ? 2 : ORDINALS.indexOf(name.toLowerCase()) + 1 || 4;
      return `(${whole}+${Number(top) || 1}/${bottom})`;
    })
    .replace(/^half(?: an?(?= ))?(?! of)\b/i, '(1/2)')
    .replace(new RegExp(`^(?:the )?(${ORDINALS.join('|')})(?=$| place| of)`, 'i'), (_, word) => {
      return `${ORDINALS.indexOf(word.toLowerCase()) + 1}th`;
    })
    .replace(/(?<!\d )\b(?:minus|negative) (?=[\d(])/gi, '-');
}

function chinese(given: string): string {
  const text = given
    .replace(new RegExp(`[${FORMAL}]`, 'g'), (sign) => USUAL[FORMAL.indexOf(sign)])
    .replace(/百分之/g, '100分之');
  return text
    .replace(HAN, (numeral: string, at: number) => {
      const after = text.slice(at + numeral.length, at + numeral.length + 2);
      const endsName =
        after === '' && numeral.length === 1 && !BEFORE_NUMBER.test(text[at - 1] ?? '');
      // 三四个 is three or four.
      const isRough = /^十?[一二三四五六七八九]{2}[十百千万]?$/.test(numeral);
      return endsName || isRough || !MEASURE.test(after) ? numeral : String(chineseNumber(numeral));
    })
    .replace(/100分之([\d.]+)/g, '$1%')
    .replace(
      /(?:(\d+)又)?(\d+)分之(\d+)/g,
      (_, whole = '0', bottom, top) => `(${whole}+${top}/${bottom})`,
    )
    .replace(/(\d+)个半/g, '$1.5个')
    .replace(/^(?:一半$|半(?=个|小时|天|年))/, '0.5')
    .replace(/负(?=[\d(])|零下(?=\d)/g, '-');
}

function chineseNumber(numeral: string): number {
  const spelled = (digits: string): string => Array.from(digits, (it) => DIGITS.get(it)).join('');
  const [, before, part, scale] = /^(.+)点(.+?)([万亿]?)$/.exec(numeral) ?? [];
  if (part) return addUp([`${chineseNumber(before)}.${spelled(part)}`, scale], 1e4);
  if (!/[十百千万亿]/.test(numeral)) return Number(spelled(numeral));
  // In speech the last unit is left out: 一千二 is 1200.
  const short = /[百千万][一二三四五六七八九1-9]$/.exec(numeral);
  const full = short ? numeral + '十百千'['百千万'.indexOf(short[0][0])] : numeral;
  return addUp(full.match(/[\d.]+|\S/g) ?? [], 1e4);
}

/** A scale multiplies the digits before it; one of `group` or more multiplies the whole group. */
function addUp(tokens: string[], group: number): number {
  let [total, section, digits] = [0, 0, 0];
  for (const token of tokens) {
    const scale = SCALES.get(token);
    if (scale === undefined) {
      digits += DIGITS.get(token) ?? (Number(token) || 0);
      continue;
    }
    if (scale < group) section += (digits || 1) * scale;
    else if (total > 0 && total < scale) [total, section] = [(total + section + digits) * scale, 0];
    else [total, section] = [total + (section + digits || 1) * scale, 0];
    digits = 0;
  }
  return Number((total + section + digits).toPrecision(15));
}
