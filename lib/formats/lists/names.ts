import { columnName } from '../text/parse-table';

/** What a column may be called, as `columnName` writes it. An earlier pattern is a better name. */
export type Names = RegExp[];

export function names(...patterns: string[]): Names {
  return patterns.map((pattern) => new RegExp(`^(?:${pattern})$`, 'u'));
}

const QUESTION =
  '(?:the|full|test|quiz|exam|user|math|word)?(?:question|problem|puzzle|prompt|input|query)s?' +
  '(?:text|statement|body|stem|content)?|briefs?|instruction|messages|stem|' +
  '(?:题目|问题|试题|谜题|输入)(?:内容|描述)?|题干|題目|問題|質問|frage|aufgabe|pregunta|pergunta|domanda|vraag|вопрос';
/** For any task. The last names are taken only when there is no other. */
export const PROBLEM = names(QUESTION, 'q|x|text|task|exercise|riddle');

const RIGHT = '(?:expected|correct|right|true|gold|golden|reference|final|accepted|ideal)';
export const EXPECTED = names(
  `${RIGHT}(?:answers?|output|result|value|option|choice|letter|response|label)|expected|gold|` +
    'groundtruth(?:answer)?|answer(?:key|letter)|(?:标准|正确|参考|预期|標準|正確)答案|正解',
  '(?:the)?answers?(?:text|value)?|ans|targets?|ideal|答案|解答|' +
    'antwort|lösung|réponse|reponse|respuesta|resposta|risposta|antwoord|ответ',
  'solutions?|correct|answer(?:idx|index)',
);

/** Further answers that are as right as the expected one. */
export const ALSO_RIGHT = names(
  'aliases|answer[2-9]|(?:alt|alternat(?:iv)?e|other)answers?|alsoaccepted',
);

export const ID_NAMES = names(
  '(?:question|problem|puzzle|task|item|sample|row|unique|example|q|u|uu)?id|编号|序号|题号',
  '(?:question|problem|item|row|q)?(?:no|nr|number)|idx|index|n|rank',
);

/** Columns that plainly hold no answer, so that nobody is asked whether they do. */
export const [BYSTANDER] = names(
  '(?:sub)?(?:category|topic|subject|type|kind|domain|section|chapter|unit|group|set|split|level|' +
    'difficulty|grade|tag|source|author|owner|note|comment|remark|hint|title|name|language|lang|' +
    'date|year|created|updated|status|priority|point|mark|score|weight|url|link|version|metadata|' +
    'explanation|rationale|canonicalsolution|test|entrypoint|' +
    '类别|分类|类型|题型|主题|科目|学科|难度|来源|作者|负责人|备注|标签|日期|分值|分数|解析)s?',
);

/** One choice of several columns: "A", "Option b", "choice_1", "选项A". It captures which. */
export const CHOICE = /^(?:(?:choices?|options?|opt?|answer|选项)([a-z]|\d\d?)|([a-z])(?:选项)?)$/u;

/** How good a name the column's is, from 0; undefined if it is none. */
export function nameRank(name: string, known: Names): number | undefined {
  const whole = name.replace(/(?<=\S)\s*[(（[].*[)）\]]\s*$/, '');
  const plain = whole === '#' || whole === '№' ? 'no' : columnName(whole);
  const rank = known.findIndex((pattern) => pattern.test(plain));
  if (rank >= 0) return rank;
  // A nested field goes by its last name, and comes after a field of that name at the top.
  const nested = known.findIndex((it) => it.test(columnName(whole.split('.').at(-1) ?? '')));
  return nested < 0 ? undefined : nested + 0.5;
}

export function isNamed(name: string, known: Names): boolean {
  return nameRank(name, known) !== undefined;
}

/** Whether a cell is a sentence, and so no column's name. */
export function isSentence(text: string): boolean {
  const isLong = text.split(/\s+/).length > 2 || /[\p{Script=Han}\d].{3}|.{3}\d/u.test(text);
  return text.length > 60 || (isLong && /[?？!！.。]$/.test(text));
}
