import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** The words that docs/reference/glossary.md rules out, each with the one to use. */
const STRAYS: [RegExp, string][] = [
  [/\bdata sets?\b/i, 'dataset'],
  [/\bdata director(?:y|ies)\b|数据目录/i, 'data folder, 数据文件夹'],
  [/\breasoning traces?\b/i, 'trace'],
  [/\b(?:gold|reference) answers?\b|期望答案/i, 'expected answer, 预期答案'],
  [/\b(?:mock|fake) models?\b/i, 'practice model'],
  [/评委|评判者|裁判/, '评判器'],
  [/服务商|提供商|供应商/, '提供方'],
  [/提议者|提议模型/, '提议器'],
  [/个 tokens?\b|\btoken 数/, '词元'],
];

/** Where the English has the term, the Chinese beside it must not have the wrong word. */
const MISTRANSLATIONS: [RegExp, RegExp, string][] = [
  [/^(?!.*question).*\bproblem/is, /问题/, '题目'],
  [/^(?!.*branch).*\bfork(?:ed|s)?\b/is, /分支/, '分叉'],
  [/label/i, /标签/, '标注'],
  [/set-up/i, /(?<!运行)设置/, '运行设置'],
  [/^(?!.*evaluator).*\b(?:a|the|this) judge\b/is, /评估器/, '评判器'],
];

/** What a model is sent, or what the simulator replies, is not the product's own wording. */
const FOR_MODELS =
  /prompts?\.ts$|\/practice\/|^lib\/tools\/|lines\/chain|thinking\/question|reflexion\/performers/;
const STRING = String.raw`('(?:[^'\\\n]|\\.)*'|\x60[^\x60]*\x60)`;
const PAIR = new RegExp(String.raw`\b(?:say|t)\(\s*${STRING},\s*${STRING}`, 'g');

function filesIn(folder: string, name: RegExp): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
    .filter((path) => name.test(path) && !/\.test\.|\/testing\/|glossary/.test(path));
}

const read = (path: string): string => readFileSync(path, 'utf8');
const phrases = ['lib', 'components']
  .flatMap((folder) => filesIn(folder, /\.tsx?$/))
  .filter((path) => !FOR_MODELS.test(path))
  .flatMap((path) =>
    [...read(path).matchAll(PAIR)].map(([, en, zh]) => ({
      path,
      en: en.replace(/\$?\{+[^}]*\}+/g, ''),
      zh,
    })),
  );

test('the page, the command line and the manual use no word that the glossary rules out', () => {
  const pages = [
    ...filesIn('docs', /\.md$/),
    ...readdirSync('.').filter((it) => /^README/.test(it)),
  ];
  const texts = [
    ...phrases.map(({ path, en, zh }) => [path, `${en} ${zh}`]),
    ...[...pages, ...filesIn('lib/cli', /\.ts$/)].map((path) => [path, read(path)]),
  ];
  const found = texts.flatMap(([path, text]) =>
    STRAYS.flatMap(
      ([stray, term]) => text.match(stray)?.map((it) => `${path}: ${it} → ${term}`) ?? [],
    ),
  );
  expect(phrases.length).toBeGreaterThan(1000);
  expect(found).toEqual([]);
});

test('each term has one translation', () => {
  const found = phrases.flatMap(({ path, en, zh }) =>
    MISTRANSLATIONS.filter(([term, wrong]) => term.test(en) && wrong.test(zh)).map(
      ([, , right]) => `${path}: ${zh} → ${right}`,
    ),
  );
  expect(found).toEqual([]);
});
