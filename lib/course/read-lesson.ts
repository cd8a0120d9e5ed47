import {
  choose,
  inField,
  InputError,
  languageSchema,
  say,
  validate,
  type SpecInput,
  type Strategy,
} from '@/lib/core';
import { CATALOGUE, resolveSpec, Workspace } from '@/lib/engine';
import { isRecord, parseLooseJson } from '@/lib/formats/text/parse-json';
import { namesInCondition } from './conditions';
import { planOf } from './experiment';
import { FACT_NAMES } from './facts';
import {
  LESSON_VERSION,
  lessonSchema,
  specOf,
  type Lesson,
  type LessonPage,
  type LessonScene,
} from './lesson';
import { namesInText } from './prose';

const LANGUAGES = languageSchema.options;

/** Reads a lesson file, or throws an input error that names the place and the cause. */
export function readLesson(text: string): Lesson {
  const { value, cutOff } = parseLooseJson(text);
  if (cutOff) throw new InputError(cutOff);
  if (!isRecord(value) || !('scenes' in value || 'question' in value)) {
    refuse('this is no lesson: it has no "scenes".', '这不是课程文件：其中没有 scenes。');
  }
  if (typeof value.version === 'number' && value.version > LESSON_VERSION) {
    refuse(
      `this lesson is of version ${value.version}, which needs a newer thoughtscope.`,
      `这节课的格式版本是 ${value.version}，需要更新 thoughtscope 才能打开。`,
    );
  }
  const lesson = validate(lessonSchema, value);
  if (lesson.shape) choose(CATALOGUE.strategies, lesson.shape, 'shape');
  for (const [index, scene] of lesson.scenes.entries()) {
    inField(`scenes.${index}`, () => checkScene(scene, lesson.scenes.slice(0, index)));
  }
  return lesson;
}

function checkScene(scene: LessonScene, earlier: LessonScene[]): void {
  const { id, run, experiment, groups = {} } = scene;
  if (Boolean(run) === Boolean(experiment)) {
    refuse('give either "run" or "experiment".', 'run 和 experiment 必须二选一。');
  }
  const armIds = experiment?.arms.map((arm) => arm.id) ?? [];
  const taken = ['before', ...FACT_NAMES.run, ...earlier.map((it) => it.id)];
  for (const name of [id, ...Object.keys(groups), ...armIds]) {
    if (taken.includes(name)) refuse(`the name "${name}" is taken.`, `名称“${name}”已被占用。`);
    taken.push(name);
  }
  for (const [index, [name, group]] of Object.entries(groups).entries()) {
    const others = [group.childOf, group.parentOf, group.under];
    checkNames(others, Object.keys(groups).slice(0, index), `groups.${name}`);
  }
  const strategy = inField(run ? 'run' : 'experiment', () => checkRuns(scene));
  const names = namesIn(scene, earlier);
  for (const [index, page] of scene.pages.entries()) {
    inField(`pages.${index}`, () => {
      checkNames([page.ring, page.try?.on], Object.keys(groups), 'group');
      checkPage(page, names, run && strategy);
    });
  }
}

/** Resolves every spec as the browser would, which also keeps a lesson from naming a paid model. */
function checkRuns({ run, experiment }: LessonScene): Strategy {
  const { environment } = new Workspace();
  const specs = LANGUAGES.flatMap((language): SpecInput[] => {
    if (run) return [specOf(run, language)];
    const { arms, inputs } = planOf(experiment!, language);
    return arms.flatMap((arm) => inputs.map((input) => ({ ...arm, input })));
  });
  const [first] = specs.map((spec) => resolveSpec(spec, environment).spec);
  return choose(CATALOGUE.strategies, first.strategy, 'strategy');
}

function checkPage(page: LessonPage, names: string[], strategy?: Strategy): void {
  const { until, predict, try: exercise, claims = [] } = page;
  const lines = strategy?.pseudocode.map(({ id }) => id) ?? [];
  checkNames([until], [...new Set(['end', ...lines])], 'until');
  if (predict && exercise)
    refuse('give "predict" or "try", not both.', 'predict 和 try 只能选一个。');
  if ((exercise?.do === 'add' || exercise?.do === 'rewrite') && !exercise.text)
    refuse('try.text: this is required.', 'try.text：此项必填。');

  const choices = predict?.choices ?? [];
  const quoted = (...texts: (LessonPage['say'] | undefined)[]): string[] =>
    texts.flatMap((text) => (text ? LANGUAGES.flatMap((it) => namesInText(text, it)) : []));
  const opening = quoted(page.say, predict?.ask, exercise?.ask, ...choices.map(({ text }) => text));
  const conditions = [...claims, ...choices.map((choice) => choice.if)];
  const closing = [...quoted(page.saw), ...conditions.flatMap(namesInCondition)];
  const plain = closing.map((name) => (strategy ? name.replace(/^before\./, '') : name));
  checkNames([...opening, ...plain], names, 'fact');
  if (quoted(page.point, page.published?.text).length > 0) {
    refuse(
      '"point" and "published" hold for any run, so they cannot quote this one. Use "saw".',
      'point 和 published 对任何运行都成立，不能引用本次运行的数据。请改用 saw。',
    );
  }
}

function namesIn({ groups = {}, experiment }: LessonScene, earlier: LessonScene[]): string[] {
  const under = (prefix: string, names: string[]): string[] => names.map((it) => `${prefix}.${it}`);
  const ofArms = experiment?.arms.flatMap(({ id }) => under(id, FACT_NAMES.arm));
  const ofGroups = Object.keys(groups).flatMap((name) => [name, ...under(name, FACT_NAMES.group)]);
  return [
    ...(ofArms ? [...FACT_NAMES.experiment, ...ofArms] : [...FACT_NAMES.run, ...ofGroups]),
    ...earlier.flatMap(({ id, run }) => (run ? under(id, FACT_NAMES.run) : [])),
  ];
}

/** The error offers the names that start as the wrong one does, or else the first part of each. */
function checkNames(given: (string | undefined)[], known: string[], field: string): void {
  const unknown = given.find((name) => name !== undefined && !known.includes(name));
  if (unknown === undefined) return;
  const near = known.filter((name) => name.startsWith(`${unknown.split('.')[0]}.`));
  const offered = near.length > 0 ? near : [...new Set(known.map((name) => name.split('.')[0]))];
  choose(
    offered.map((id) => ({ id })),
    unknown,
    field,
  );
}

function refuse(en: string, zh: string): never {
  throw new InputError(say(en, zh));
}
