import { expect, test } from 'vitest';
import { CATALOGUE, resolveSpec, strategiesFor, Workspace } from '@/lib/engine';
import { builtInModels } from '@/lib/models';
import { wholeQuery } from './long-link';
import { defaultSetup, firstSetup, formOutline, withStrategy } from './setup';
import { linkToSetup, setupInLink } from './setup-link';

const read = (link) => {
  const { searchParams, hash } = new URL(link, 'http://localhost');
  return setupInLink(wholeQuery(searchParams, hash), 'en');
};
const flat = (fields) => fields.flatMap((field) => [field, ...flat(field.parts)]);

test('every field of every suitable pair has a label in both languages', () => {
  for (const task of CATALOGUE.tasks) {
    for (const { id } of strategiesFor(task, CATALOGUE)) {
      const { fields, roles, opened } = formOutline(
        { ...firstSetup(task, 'zh'), strategy: id },
        'zh',
      );
      const all = flat([...Object.values(fields), ...roles.map((role) => role.fields)].flat());
      expect(opened, task.id).toBeDefined();
      expect(all.filter(({ label }) => !label.zh).map(({ name }) => `${id}.${name}`)).toEqual([]);
    }
  }
});

test('the defaults that the form shows are the ones that the run gets', () => {
  const { environment } = new Workspace();
  for (const task of CATALOGUE.tasks) {
    const setup = { ...firstSetup(task, 'en'), model: 'human' };
    const { fields } = formOutline(setup, 'en');
    const { spec } = resolveSpec(setup, environment);
    for (const { name, fallback } of [...fields.strategy, ...fields.common]) {
      expect(spec.options[name], `${task.id}.${name}`).toEqual(fallback);
    }
    for (const { name, fallback } of fields.run) expect(spec[name]).toBe(fallback);
  }
});

test('the prompt that the editor begins with is the one that the run would send', async () => {
  // Without its cue the simulator draws from the prompt, so equal prompts get equal replies.
  const workspace = new Workspace({
    models(name, run) {
      const model = builtInModels(name, run);
      return { complete: ({ cue, ...request }, hooks) => model.complete(request, hooks) };
    },
  });
  const prompts = async (spec) =>
    workspace.log((await workspace.run(spec)).id).calls.map(({ prompt }) => prompt.messages.at(-1));
  for (const strategy of ['beam', 'backtrack', 'cot', 'tot-prompt', 'react', 'reflexion']) {
    const setup = { task: 'game24', input: '2 3 4', strategy };
    const [{ role, prompt }] = formOutline(setup, 'en').roles;
    const edited = { ...setup, [role]: { prompt: prompt.template } };
    expect(await prompts(edited), strategy).toEqual(await prompts(setup));
  }
});

test('another strategy drops the old one’s options and keeps the common ones', () => {
  const setup = { ...defaultSetup(), options: { width: 2, checks: false } };
  expect(withStrategy(setup, 'dfs').options).toEqual({ checks: false });
});

test('a set-up comes back from its link unchanged', () => {
  const setup = {
    task: 'question',
    input: '{"a": 1} & 100% 先带山羊过河🐐 #1\n+',
    strategy: 'beam',
    options: { width: 2 },
    evaluator: { kind: 'score', prompt: 'Rate {{ state }}' },
    seed: 7,
  };
  expect(read(linkToSetup(setup))).toEqual(setup);
});

test('a long link asks little of the server, and is refused if it was cut anywhere', () => {
  const setup = { task: 'custom', input: '先带山羊过河 #&+'.repeat(300), seed: 12 };
  const link = linkToSetup(setup);
  expect(link.indexOf('#')).toBeLessThan(30);
  expect(read(link)).toEqual(setup);
  for (const end of [-1, 5000, link.indexOf('#')])
    expect(() => read(link.slice(0, end))).toThrow('Its end is missing');
});

test('a link may name only a task, and may carry other people’s parameters', () => {
  expect(read('/?task=sorting&utm_source=x').input).toMatch(/^\d/);
  expect(read('/?utm_source=x')).toBeUndefined();
});

test.each([
  ['/?task=chess', 'task: "chess" is unknown'],
  ['/?strategy=got', 'strategy: "got"'],
  ['/?options={"width"', 'options: this is not whole JSON'],
  ['/?seed=1.5', 'seed: '],
])('the broken link %s is refused with its cause', (link, cause) => {
  expect(() => read(link)).toThrow(cause);
});
