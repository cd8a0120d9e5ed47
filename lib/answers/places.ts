import { say } from '@/lib/core';
import { comparedAs, type Reader } from './result';
import { wordsOf } from './words';

/** A country's names, then its best-known cities. "Paris, France" is Paris; "Paris, Texas" may not be. */
const COUNTRIES = `
Argentina/阿根廷: Buenos Aires/布宜诺斯艾利斯
Australia/澳大利亚: Canberra/堪培拉, Sydney/悉尼, Melbourne/墨尔本
Austria/奥地利: Vienna/维也纳
Belgium/比利时: Brussels/布鲁塞尔
Brazil/巴西: Brasilia/巴西利亚, Rio de Janeiro/里约热内卢, Sao Paulo/圣保罗
Canada/加拿大: Ottawa/渥太华, Toronto/多伦多, Vancouver/温哥华, Montreal/蒙特利尔
Chile/智利: Santiago
China/中国: Beijing/北京/北京市, Shanghai/上海/上海市, Guangzhou/广州/广州市, Shenzhen/深圳/深圳市
Czechia/Czech Republic/捷克: Prague/布拉格
Denmark/丹麦: Copenhagen/哥本哈根
Egypt/埃及: Cairo/开罗
Finland/芬兰: Helsinki/赫尔辛基
France/法国: Paris/巴黎, Lyon/里昂, Marseille/马赛
Germany/德国: Berlin/柏林, Munich/慕尼黑, Hamburg/汉堡
Greece/希腊: Athens/雅典
Hungary/匈牙利: Budapest/布达佩斯
India/印度: New Delhi/新德里, Mumbai/孟买
Indonesia/印度尼西亚/印尼: Jakarta/雅加达
Ireland/爱尔兰: Dublin/都柏林
Italy/意大利: Rome/罗马, Milan/米兰, Venice/威尼斯, Florence/佛罗伦萨
Japan/日本: Tokyo/东京, Kyoto/京都, Osaka/大阪
Kenya/肯尼亚: Nairobi/内罗毕
Mexico/墨西哥: Mexico City/墨西哥城
Netherlands/荷兰: Amsterdam/阿姆斯特丹
New Zealand/新西兰: Wellington/惠灵顿
Nigeria/尼日利亚: Abuja/阿布贾, Lagos/拉各斯
Norway/挪威: Oslo/奥斯陆
Peru/秘鲁: Lima/利马
Poland/波兰: Warsaw/华沙
Portugal/葡萄牙: Lisbon/里斯本
Russia/俄罗斯: Moscow/莫斯科
South Korea/韩国: Seoul/首尔
Spain/西班牙: Madrid/马德里, Barcelona/巴塞罗那
Sweden/瑞典: Stockholm/斯德哥尔摩
Switzerland/瑞士: Bern/伯尔尼, Geneva/日内瓦, Zurich/苏黎世
Thailand/泰国: Bangkok/曼谷
Turkey/Türkiye/土耳其: Ankara/安卡拉, Istanbul/伊斯坦布尔
United Kingdom/UK/英国: London/伦敦, Edinburgh/爱丁堡
England/英格兰: London/伦敦
United States/United States of America/USA/US/美国: Washington DC, New York City/NYC/纽约, Chicago/芝加哥, Los Angeles/洛杉矶
Vietnam/越南: Hanoi/河内`;

let places: Map<string, string> | undefined;

/** From each way to write a place, to its first name. */
function indexPlaces(): Map<string, string> {
  const index = new Map<string, string>();
  for (const line of COUNTRIES.trim().split('\n')) {
    const [country, ...cities] = line.split(/: |, /).map((names) => names.split('/'));
    for (const name of country) index.set(keyOf(name), country[0]);
    for (const city of cities) {
      const forms = city.flatMap((name) =>
        country.flatMap((land) => [`${name} ${land}`, `${land} ${name}`]),
      );
      const full = forms.filter((form, i) => i % 2 === 0 || /^\p{sc=Han}/u.test(form));
      for (const name of [...city, ...full]) index.set(keyOf(name), city[0]);
    }
  }
  return index;
}

function keyOf(name: string): string {
  return wordsOf(name).join(' ');
}

export const comparePlaces: Reader = (given, expected) => {
  const index = (places ??= indexPlaces());
  const [a, b] = [given, expected].map((text) => index.get(keyOf(text)));
  const partOfTheOther = /^England$/.test(a ?? '') || /^England$/.test(b ?? '');
  return a && b && (a === b || !partOfTheOther)
    ? comparedAs(say('places', '地名'), a === b)
    : undefined;
};
