import { runPage } from './support/run-page';
import { getRun, getTree } from './support/runs';
import { expect, test } from './support/test';

/** Each strategy, on the first example of a task that shows it well. */
const TASK_OF = {
  direct: 'question',
  cot: 'question',
  'self-consistency': 'question',
  'best-of-n': 'question',
  'tot-prompt': 'game24',
  greedy: 'game24',
  beam: 'river',
  dfs: 'sudoku',
  backtrack: 'game24',
  'best-first': 'game24',
  deepening: 'game24',
  mcts: 'game24',
  got: 'sorting',
  react: 'question',
  reflexion: 'code',
  sequential: 'river',
};

test.use({ reducedMotion: 'reduce' });

for (const [strategy, task] of Object.entries(TASK_OF)) {
  test(`${strategy} runs on ${task}, takes an edit, and is exported @slow`, async ({
    page,
    request,
  }) => {
    const view = runPage(page);
    await page.goto(`/?task=${task}&paused=true`);
    await page.getByLabel('Strategy').selectOption(strategy);
    await view.button('Start').click();
    await view.playFlatOut();
    await expect(view.button('Step')).toBeDisabled();
    await expect(page.locator('[aria-current=step]')).toHaveCount(1);
    const id = view.id();
    const first = await getRun(request, id);
    await view.expectThoughts(first.thoughts);

    // The thought that the run ended on is pruned, so it has to end some other way.
    const { focus } = await getTree(request, id);
    const node = Math.max(1, focus);
    await view.open(id, `?node=${node}`);
    await view.button('Prune').click();
    await expect(view.narration).toContainText('You pruned');
    await view.button('Play').click();
    await expect(view.button('Step')).toBeDisabled();
    const { seq, thoughts } = await getTree(request, id);
    expect(seq).toBeGreaterThan(first.seq + 1);
    expect(['pruned', 'dormant', 'illegal']).toContain(thoughts[node].status);

    const csv = (await view.download('CSV')).bytes.toString();
    expect(csv.split('\r\n').length).toBeGreaterThan(thoughts.length);
  });
}
