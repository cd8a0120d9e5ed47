import { describe, expect, test } from 'vitest';
import { LESSONS, readLesson, walkScene } from '..';

const SEEDS_TO_TRY = 100;

/** A change to the practice model changes its replies, so a failure names a seed that works. */
async function advice(scene, language, results) {
  for (let seed = 1; scene.run && seed <= SEEDS_TO_TRY; seed++) {
    const { faults } = await walkScene(
      { ...scene, run: { ...scene.run, seed } },
      language,
      results,
    );
    if (faults.length === 0) return `Seed ${seed} would do for ${scene.id} in ${language}.`;
  }
  return undefined;
}

describe.each(LESSONS)('$id', (lesson) => {
  test.each(['en', 'zh'])(
    'the runs bear out all that the text says in %s',
    async (language) => {
      const results = {};
      for (const scene of lesson.scenes) {
        const { faults, result } = await walkScene(scene, language, results);
        const hint = faults.length > 0 ? await advice(scene, language, results) : undefined;
        expect(faults, hint).toEqual([]);
        results[scene.id] = result;
      }
    },
    120_000,
  );

  test('it is a valid lesson file in both languages, with a prediction and an exercise', () => {
    const text = JSON.stringify(lesson, (_, value) => {
      if (typeof value?.en === 'string') expect(value.zh, value.en).toMatch(/\p{Script=Han}/u);
      return value;
    });
    expect(readLesson(text)).toMatchObject(lesson);
    const pages = lesson.scenes.flatMap(({ pages }) => pages);
    expect(pages.some((page) => page.predict)).toBe(true);
    expect(pages.some((page) => page.try)).toBe(true);
    expect(pages.filter(({ saw, claims }) => saw && !claims)).toEqual([]);
  });
});

describe.each(['en', 'zh'])('in %s', (language) => {
  const resultOf = async (lesson, scene) => {
    const { scenes } = LESSONS.find(({ id }) => id === lesson);
    return (await walkScene(scenes[scene], language, {})).result;
  };

  test('declaring tools costs about as much as describing them in the prompt', async () => {
    const [text, functions] = await Promise.all([0, 1].map((scene) => resultOf('react', scene)));
    expect(functions.get('tokens') / text.get('tokens')).toBeGreaterThan(0.7);
  });

  test('the criticism quotes the step that the attempt’s answer came from', async () => {
    const result = await resultOf('reflexion', 0);
    const [, step, figure] = /“(.* = (\d+))”/.exec(result.get('critique'));
    expect(result.get('attempt')).toContain(step);
    expect(parseInt(result.get('attempt.answer'))).toBe(Number(figure));
  });
});
