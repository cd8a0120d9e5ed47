import {
  checkAtEnd,
  clip,
  counted,
  describePasses,
  isSmallModel,
  modelFor,
  PRACTICE_MODEL,
  ROLES,
  say,
  SMALL_MODEL_NOTE,
  winningPath,
  type Outcome,
  type Phrase,
  type RunSpec,
} from '@/lib/core';
import { hasThinking, summaryOf } from '@/lib/thinking';
import { UNKNOWN } from '../unknown';
import type { Figure } from './figure';
import { totalOf } from './fold';

const OUTCOMES: Record<Outcome, Phrase> = {
  solved: say('Solved', '已解决'),
  answered: say('Answered, unchecked', '已作答，未经核对'),
  exhausted: say('Not solved', '未解决'),
  budget: say('Ended by its budget', '因预算用尽而结束'),
  stopped: say('Stopped', '已停止'),
};
const VERDICTS = {
  different: say('Wrong answer', '答案错误'),
  unknown: say('Cannot tell whether it is right', '无法判断对错'),
};
const SIMULATED = say(
  'Made with the practice model, a simulator: not evidence about real models.',
  '由练习模型（模拟器）生成，不能作为关于语言模型的证据。',
);
const ORACLE = say(
  'Scored by the oracle, which knows the truth: this is a best case.',
  '由知道真值的 oracle 评估器评分，代表最理想的情况。',
);
const OUR_READING = say(
  'The structure is a reading of the text, which the model wrote straight through.',
  '结构是对文本的一种解读，模型写下的只是一段连续的文字。',
);
const PASSAGES = say(
  'A card stands for the sentences that it numbers, and quotes one of them.',
  '每张卡片代表所标编号的那些句子，并引用其中一句。',
);
const CHANCES = say(
  'A score is the recorded chance of ending right from there.',
  '分数是记录中从该处出发最终答对的概率。',
);
const IMPORTED = say('Imported from a recorded log.', '导入自已有的日志。');
const NOT_IMPORTED = ['external', 'trials'];

/** The sentences under a figure: what ran, how it ended, and what a reader must be told. */
export function captionOf(figure: Figure, writeAnswer = (answer: string) => answer): string[] {
  const { log, tree, options, t } = figure;
  // A fork keeps what was grown under its earlier specs.
  const specs = log.events.flatMap((event) => (event.type === 'config' ? [event.spec] : []));
  const models = [...specs.flatMap(modelsOf), ...log.calls.map(({ model }) => model)];
  const isFull = options.caption !== 'brief';
  return [
    isFull && settingsOf(tree.spec, specs),
    isFull && resultOf(figure, writeAnswer),
    isFull && hasThinking(tree) && summaryOf(tree, tree.end?.node).sentence,
    ...describeSelection(figure),
    hasThinking(tree) && OUR_READING,
    figure.passages && PASSAGES,
    tree.thoughts.some(({ sentence, recorded }) => sentence && recorded) && CHANCES,
    isFull && tree.source && !NOT_IMPORTED.includes(tree.source.format) && IMPORTED,
    models.includes(PRACTICE_MODEL) && SIMULATED,
    models.some(isSmallModel) && SMALL_MODEL_NOTE,
    specs.some(({ evaluator }) => evaluator.kind === 'oracle') && ORACLE,
  ].flatMap((sentence) => (sentence ? [t(sentence)] : []));
}

function modelsOf(spec: RunSpec): string[] {
  return [spec.model, ...ROLES.map((role) => modelFor(spec, role))];
}

function settingsOf(spec: RunSpec, specs: RunSpec[]): Phrase | undefined {
  const { width } = spec.options;
  const models = [...new Set(specs.flatMap(modelsOf))].filter((name) => name !== UNKNOWN);
  const settings = [
    ['task', '任务', spec.task],
    ['strategy', '策略', spec.strategy],
    ['width', '宽度', typeof width === 'number' ? String(width) : ''],
    ['evaluator', '评估器', spec.evaluator.kind === 'none' ? '' : spec.evaluator.kind],
    ['model', '模型', models.join(' + ')],
  ].filter(([, , value]) => value !== '' && value !== UNKNOWN);
  if (settings.length === 0) return undefined;
  const en = settings.map(([name, , value]) => `${name} ${clip(value, 120)}`).join(', ');
  const zh = settings.map(([, name, value]) => `${name} ${clip(value, 120)}`).join('，');
  return say(`${en[0].toUpperCase()}${en.slice(1)}.`, `${zh}。`);
}

/** What was left out of the drawing, in numbers that add up. */
function describeSelection(figure: Figure): Phrase[] {
  const { thoughts, folded, passages, options } = figure;
  const drawn = thoughts.reduce((sum, { id }) => sum + (passages?.get(id)?.size ?? 1), 0);
  const hidden = [...folded.values()].reduce((sum, it) => sum + totalOf(it), 0);
  const unseen =
    hidden > 0 ? (figure.whole ?? figure).backtracks.length - figure.backtracks.length : 0;
  const [root, all] = [options.subtree, drawn + hidden];
  return [
    !!root &&
      say(
        `The subtree of #${root}: ${counted(all, 'thought')}.`,
        `#${root} 的子树：${all} 个想法。`,
      ),
    hidden > 0 &&
      say(
        `${drawn} of ${all} drawn, ${hidden} folded into counts.`,
        `${all} 个中画出 ${drawn} 个，其余 ${hidden} 个折叠为计数。`,
      ),
    unseen > 0 &&
      say(
        `The run has ${counted(unseen, 'backtrack')} not drawn here.`,
        `另有 ${unseen} 次回溯未画出。`,
      ),
  ].filter((it) => it !== false);
}

function resultOf(
  { log, tree, onlyWinning }: Figure,
  writeAnswer: (answer: string) => string,
): Phrase {
  const trials = tree.thoughts[0].recorded?.trials;
  if (trials && tree.end) {
    const [passes, { why }] = [describePasses(trials), tree.end];
    return say(
      `${log.name}: ${passes.en}. ${why.en}`,
      `${log.name}：${passes.zh}。${why.zh ?? why.en}`,
    );
  }
  const all = tree.thoughts.length;
  const onPath = winningPath(tree).length;
  const size = onlyWinning
    ? say(
        `The winning path: ${onPath} of ${counted(all, 'thought')}`,
        `获胜路径：${all} 个想法中的 ${onPath} 个`,
      )
    : say(counted(all, 'thought'), `共 ${all} 个想法`);
  const { end, seq } = tree;
  if (!end) return say(`${size.en}, as of event ${seq}.`, `${size.zh}，截至事件 ${seq}。`);
  // An imported tree that names no answer was not stopped by anyone.
  if (tree.source && end.outcome === 'stopped') return say(`${size.en}.`, `${size.zh}。`);
  const short = (text: string): string => writeAnswer(clip(text, 100).replace(/[.。]$/, ''));
  if (end.failed) {
    const [en, zh] = [end.why.en, end.why.zh ?? end.why.en].map((it) => clip(it, 300));
    return say(`${size.en}. Failed. ${en}`, `${size.zh}。失败。${zh}`);
  }
  const check = checkAtEnd(tree);
  if (check?.expected && check.verdict !== 'same') {
    const { en, zh } = VERDICTS[check.verdict];
    const [given, expected] = [check.given, check.expected].map(short);
    return say(
      `${size.en}. ${en}: ${given}. Expected: ${expected}.`,
      `${size.zh}。${zh}：${given}。预期答案：${expected}。`,
    );
  }
  const { en, zh } = OUTCOMES[end.outcome];
  const answer = end.answer && short(end.answer);
  return answer
    ? say(`${size.en}. ${en}: ${answer}.`, `${size.zh}。${zh}：${answer}。`)
    : say(`${size.en}. ${en}.`, `${size.zh}。${zh}。`);
}
