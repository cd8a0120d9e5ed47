import { expect, test } from 'vitest';
import { CATALOGUE, Workspace } from '@/lib/engine';
import { unusedStages } from './unused-stages';

const stages = [{ name: 'Zebra', instruction: 'Yak' }, 'Quokka'];
const checker = { kind: 'number', answer: 4 };
const setup = { task: 'custom', input: JSON.stringify({ problem: '2 + 2?', stages, checker }) };

test.each(CATALOGUE.strategies)('what is said of $id and stages is what it sends', async (it) => {
  const workspace = new Workspace();
  const { id } = await workspace.run({ ...setup, strategy: it.id, budget: { calls: 3 } });
  const sent = JSON.stringify(workspace.log(id).calls[0].prompt);
  const said = unusedStages(setup, it)?.en ?? '';
  expect(said.includes('does not use')).toBe(!sent.includes('Zebra'));
  expect(said !== '').toBe(!sent.includes('Yak'));
  expect(unusedStages({ task: 'custom', input: '2 + 2?' }, it)).toBeUndefined();
});
