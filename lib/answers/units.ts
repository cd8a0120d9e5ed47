/** An amount in this unit, plus `offset`, times `factor`, is the amount in its kind's base unit. */
export interface Unit {
  kind: string;
  factor: string;
  offset?: string;
}

/** By kind: each unit's factor and its names. A name of several kinds is read as the other side's. */
const TABLE: Record<string, string> = {
  length:
    '1 m meter metre 米; 1000 km kilometer kilometre 公里 千米; 0.1 dm 分米; 0.01 cm centimeter centimetre 厘米; 0.001 mm millimeter millimetre 毫米; 1e-6 μm; 1e-9 nm nanometer; 0.0254 in inch inches 英寸; 0.3048 ft foot feet 英尺; 0.9144 yd yard; 1609.344 mi mile 英里',
  'length^2': '10000 hectare 公顷; 4046.8564224 acre',
  'length^3':
    '0.001 L l liter litre 升; 1e-6 mL ml cc milliliter millilitre 毫升; 0.003785411784 gal gallon 加仑; 0.000946352946 quart; 0.000473176473 pint',
  mass: '1 g gram 克; 1000 kg kilo kilogram 公斤 千克; 0.001 mg milligram 毫克; 500 斤; 1e6 tonne ton 吨; 453.59237 lb pound 磅; 28.349523125 oz ounce 盎司',
  time: '1 s sec second 秒 秒钟; 0.001 ms millisecond 毫秒; 60 min minute 分钟 分; 3600 h hr hour 小时 个小时 时; 86400 day 天; 604800 week 周 星期 个星期',
  calendar: '1 month 个月; 12 yr year 年 岁; 120 decade; 1200 century centuries',
  'length/time': '0.44704 mph; (1000/3600) kph kmph',
  angle: '1 ° deg degree 度; (180/π) rad radian 弧度',
  share: '0.01 % percent pct; 0.001 ‰',
  dollars: '1 $ US$ USD dollar buck 美元; 0.01 ¢ cent 美分',
  yuan: '1 ¥ CNY RMB yuan 元 块 块钱; 0.1 角 毛; 0.01 分',
  yen: '1 ¥ JPY yen 日元',
  euros: '1 € EUR euro 欧元; 0.01 cent',
  sterling: '1 £ GBP pound 英镑; 0.01 pence',
  rupees: '1 ₹ INR Rs rupee',
  force: '1 N newton 牛 牛顿; 1000 kN',
  energy:
    '1 J joule 焦 焦耳; 1000 kJ 千焦; 1e6 MJ; 4.184 cal; 4184 kcal; 3600000 kWh; 1.602176634e-19 eV',
  power: '1 W watt 瓦; 1000 kW kilowatt 千瓦; 1e6 MW; 0.001 mW',
  pressure: '1 Pa pascal 帕; 1000 kPa 千帕; 1e6 MPa; 101325 atm',
  frequency: '1 Hz hertz 赫兹; 1000 kHz; 1e6 MHz; 1e9 GHz',
  voltage: '1 V volt 伏; 1000 kV; 0.001 mV',
  current: '1 A amp ampere 安; 0.001 mA',
  resistance: '1 Ω ohm 欧姆; 1000 kΩ',
  substance: '1 mol mole 摩尔; 0.001 mmol',
  data: '1 byte; 0.125 bit; 1000 kB KB; 1e6 MB; 1e9 GB; 1e12 TB',
};
const TEMPERATURES: [Unit, string][] = [
  [{ kind: 'heat', factor: '1', offset: '273.15' }, '°C C celsius 摄氏度 ° degree 度'],
  [{ kind: 'heat', factor: '(5/9)', offset: '459.67' }, '°F F fahrenheit 华氏度 ° degree'],
  [{ kind: 'heat', factor: '1' }, 'K kelvin'],
];
export const MONEY = /^(?:dollars|yuan|yen|euros|sterling|rupees)$/;

const UNITS = new Map<string, Unit[]>();
function add(unit: Unit, names: string[]): void {
  for (const name of names) UNITS.set(name, [...(UNITS.get(name) ?? []), unit]);
}
for (const [kind, rows] of Object.entries(TABLE)) {
  for (const [factor, ...names] of rows.split('; ').map((row) => row.split(' '))) {
    add({ kind, factor }, names);
  }
}
for (const [unit, names] of TEMPERATURES) add(unit, names.split(' '));

const HAN_NAMES = [...UNITS.keys()]
  .filter((name) => /\p{sc=Han}/u.test(name))
  .sort((a, b) => b.length - a.length);
const TERM = new RegExp(
  `^(square |sq\\.? ?|平方|cubic |cu\\.? |立方)?(${HAN_NAMES.join('|')}|°[CF]?|(?:US)?\\$|[%‰¢¥€£₹]|[a-zA-ZμΩ]+)(?:\\^\\(?(-?\\d)\\)?|( squared| cubed))?\\.?`,
);
const PER = /^ ?(?:\/|每|per |an? |each |every ) ?/;

/** The unit that a text starts with, in each sense that it has, and the words that are left. */
export function readUnit(given: string): { units: Unit[]; rest: string } {
  const text = given
    .replace(/^(?:degrees?|°) ?(?=celsius|fahrenheit|[CF]\b)/i, '')
    .replace(/^per cent\b/, '%')
    .replace(/^in (?=[a-z])/, 'within ');
  const top = readTerm(text);
  if (!top) return { units: [], rest: given };
  const [per] = PER.exec(top.rest) ?? /^[ *](?=\w+\^\(?-)/.exec(top.rest) ?? [];
  // "18 dollars a day" is 18 dollars.
  const bottom = per && !MONEY.test(top.units[0].kind) && readTerm(top.rest.slice(per.length));
  if (!bottom) return top;
  const [[a], [b]] = [top.units, bottom.units];
  const unit = { kind: `${a.kind}/${b.kind}`, factor: `(${a.factor}/${b.factor})` };
  return { units: [unit], rest: bottom.rest };
}

function readTerm(text: string): { units: Unit[]; rest: string } | undefined {
  const [all = '', before = '', name = '', exponent, after = ''] = TERM.exec(text) ?? [];
  const lower = name.length > 2 || /^(?:KM|KG|CM|Km|Kg)$/.test(name) ? name.toLowerCase() : name;
  const singular = lower.length > 2 ? lower.replace(/s$/, '') : lower;
  const units = UNITS.get(name) ?? UNITS.get(lower) ?? UNITS.get(singular);
  if (!units) return undefined;
  const named = /sq|平/.test(before + after) ? 2 : before + after ? 3 : 1;
  const power = exponent ? Math.abs(Number(exponent)) : named;
  const raised = ({ kind, factor }: Unit): Unit => ({
    kind: `${kind}^${power}`,
    factor: `(${factor}^${power})`,
  });
  return { units: power === 1 ? units : units.map(raised), rest: text.slice(all.length) };
}

/** An amount in one unit, as an expression for the amount in another of its kind. */
export function converted(amount: string, from: Unit, to: Unit): string {
  if (from.factor === to.factor && from.offset === to.offset) return amount;
  return `((${amount})+${from.offset ?? 0})*${from.factor}/${to.factor}-${to.offset ?? 0}`;
}

export function unitsOfKind(kind: string): Unit[] {
  return [...new Set([...UNITS.values()].flat())].filter((unit) => unit.kind === kind);
}

/** The unit that a question asks for, as in "How many minutes…?" */
export function unitsAskedFor(question: string): Unit[] {
  const asks = /(?:how many (?:more )?|\b[Ii]n (?=[a-z ]+[,?.)])|多少|几)(?=([^,?]{1,30}))/gi;
  const found = Array.from(question.slice(-400).matchAll(asks), ([, rest]) => rest);
  return found.map((rest) => readUnit(rest).units).findLast((units) => units.length > 0) ?? [];
}
